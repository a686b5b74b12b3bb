import { listNodes, type RequestOf, type updateAddressPool, whyNot } from '@berth/contracts'
import { errorMessage, useApiQuery } from '@berth/sdk'
import { type FormModel, MultiSelectField, NumberField, TextField } from '@berth/ui'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { useNodes } from './use-nodes.ts'

interface Props {
  form: FormModel<RequestOf<typeof updateAddressPool>['body']>
  /** The nodes that the pool has now, which may lie beyond the first page of nodes. */
  attachedIds: readonly number[]
}

export function PoolFields({ form, attachedIds }: Props): ReactNode {
  const { t } = useTranslation('ipam')
  const [search, setSearch] = useState('')
  const found = useApiQuery(listNodes, { query: { 'filter[*]': search } })
  const attached = useNodes(attachedIds)
  const nodes = [...(search ? [] : attached), ...(found.data?.data ?? [])]
  const chosenIds = Array.from(form.watch('node_ids') || [], Number)
  const hasVlan = Boolean(form.watch('vlan'))
  const options = new Map(
    nodes.map((node) => {
      const obstacle = hasVlan ? whyNot(node, 'vlan') : undefined
      const disabled = obstacle !== undefined && !chosenIds.includes(node.id)
      return [
        node.id,
        { value: node.id, label: node.name, description: obstacle ?? node.fqdn, disabled },
      ]
    }),
  )
  const untagged = nodes.find((node) => chosenIds.includes(node.id) && whyNot(node, 'vlan'))
  return (
    <>
      <TextField form={form} name="name" label={t('pool.name')} />
      <MultiSelectField
        form={form}
        name="node_ids"
        label={t('pool.nodes')}
        hint={t('pool.nodesHint')}
        placeholder={t('pool.nodesPlaceholder')}
        options={[...options.values()]}
        loading={found.isPending}
        emptyMessage={found.error ? errorMessage(found.error) : undefined}
        onSearch={(text) => setSearch(text.trim())}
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
