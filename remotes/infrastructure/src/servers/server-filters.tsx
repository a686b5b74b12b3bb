import { getPlan, SERVER_STATUSES } from '@berth/contracts'
import { useApiQuery } from '@berth/sdk'
import { ListFilter, type ListState, parseId } from '@berth/ui'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { useLocationChoices } from '../choices/locations.ts'
import { useNodeChoices } from '../choices/nodes.ts'
import { useOwnerChoices } from '../choices/owners.ts'
import { usePlanChoices } from '../choices/plans.ts'
import { usePoolChoices } from '../choices/pools.ts'

type Props<Filter extends string> = { list: ListState<Filter> }

export function LocationFilter({ list }: Props<'location_id'>): ReactNode {
  const { t } = useTranslation('infrastructure')
  const choices = useLocationChoices(parseId(list.filters.location_id))
  return <ListFilter list={list} name="location_id" label={t('fields.location')} {...choices} />
}

export function NodeFilter({ list }: Props<'node_id'>): ReactNode {
  const { t } = useTranslation('infrastructure')
  const { choices } = useNodeChoices(parseId(list.filters.node_id))
  return <ListFilter list={list} name="node_id" label={t('fields.node')} {...choices} />
}

export function UserFilter({ list, label }: Props<'user_id'> & { label: string }): ReactNode {
  const choices = useOwnerChoices(parseId(list.filters.user_id))
  return <ListFilter list={list} name="user_id" label={label} {...choices} />
}

export function PlanFilter({ list }: Props<'plan_id'>): ReactNode {
  const { t } = useTranslation('infrastructure')
  const id = parseId(list.filters.plan_id)
  const plan = useApiQuery(getPlan, { params: { plan: id ?? '' } }, { enabled: id !== null }).data
  const { choices } = usePlanChoices(plan && { value: plan.data.id, label: plan.data.name })
  return <ListFilter list={list} name="plan_id" label={t('fields.plan')} {...choices} />
}

export function PoolFilter({ list }: Props<'address_pool_id'>): ReactNode {
  const { t } = useTranslation('infrastructure')
  const choices = usePoolChoices(parseId(list.filters.address_pool_id))
  return <ListFilter list={list} name="address_pool_id" label={t('servers.pool')} {...choices} />
}

export function StatusFilter({ list }: Props<'status'>): ReactNode {
  const { t } = useTranslation('infrastructure')
  const options = [
    { value: 'usable', label: t('servers.usable') },
    ...SERVER_STATUSES.map((value) => ({ value, label: t(`ui:server.condition.${value}`) })),
    { value: 'awaits_acceptance', label: t('adoption.awaiting') },
  ]
  return <ListFilter list={list} name="status" label={t('fields.status')} options={options} />
}
