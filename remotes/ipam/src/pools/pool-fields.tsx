import {
  listNodes,
  type Node,
  type RequestOf,
  type updateAddressPool,
  whyNot,
} from '@berth/contracts'
import { type FormModel, MultiSelectField, NumberField, TextField, useChoices } from '@berth/ui'
import type { SelectOption } from '@berth/ui/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { useNodes } from './use-nodes.ts'

interface Props {
  form: FormModel<RequestOf<typeof updateAddressPool>['body']>
  /** The nodes that the pool has now, which may lie beyond the first page of nodes. */
  attachedIds: readonly number[]
}

export function PoolFields({ form, attachedIds }: Props): ReactNode {
  const { t } = useTranslation('ipam')
  const attached = useNodes(attachedIds)
  const chosenIds = Array.from(form.watch('node_ids') || [], Number)
  const hasVlan = Boolean(form.watch('vlan'))

  function toOption(node: Node): SelectOption<number> {
    const obstacle = hasVlan ? whyNot(node, 'vlan') : undefined
    const disabled = obstacle !== undefined && !chosenIds.includes(node.id)
    return { value: node.id, label: node.name, description: obstacle ?? node.fqdn, disabled }
  }

  const { choices, rows } = useChoices(listNodes, {
    request: (text) => ({ query: { 'filter[*]': text } }),
    toOption,
    chosen: attached.map(toOption),
  })
  const untagged = [...attached, ...rows].find(
    (node) => chosenIds.includes(node.id) && whyNot(node, 'vlan'),
  )
  return (
    <>
      <TextField form={form} name="name" label={t('pool.name')} />
      <MultiSelectField
        form={form}
        name="node_ids"
        label={t('pool.nodes')}
        hint={t('pool.nodesHint')}
        placeholder={t('pool.nodesPlaceholder')}
        {...choices}
        optional
      />
      <NumberField
        form={form}
        name="vlan"
        label={t('pool.vlan')}
        hint={untagged ? `${untagged.name}: ${whyNot(untagged, 'vlan')}` : t('pool.vlanHint')}
        disabled={untagged !== undefined && !hasVlan}
        optional
      />
    </>
  )
}
