import { OPERATION_FILTERS, OPERATION_KINDS } from '@berth/contracts'
import { ListFilter, type ListState } from '@berth/ui'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { ServerFilter } from '../choices/server-filter.tsx'
import { NodeFilter } from '../servers/server-filters.tsx'
import { useOperationName } from './use-operation-name.ts'

export const FILTERS = ['state', 'kind', 'node_id', 'server'] as const

export function OperationFilters({
  list,
}: {
  list: ListState<(typeof FILTERS)[number]>
}): ReactNode {
  const { t } = useTranslation('infrastructure', { keyPrefix: 'operations' })
  const nameOf = useOperationName()
  const states = OPERATION_FILTERS.map((value) => ({ value, label: t(`states.${value}`) }))
  const kinds = OPERATION_KINDS.map((kind) => ({ value: kind, label: nameOf({ kind }) }))
  return (
    <>
      <ListFilter
        list={list}
        name="state"
        label={t('state')}
        unfiltered={t('states.open')}
        options={states}
      />
      <ListFilter list={list} name="kind" label={t('kind')} options={kinds} />
      <NodeFilter list={list} />
      <ServerFilter list={list} />
    </>
  )
}
