import { type AddressPool, getAddressPool, updateAddressPool } from '@berth/contracts'
import { useApiMutation } from '@berth/sdk'
import { CheckboxField, PanelItem, SidePanelForm, useForm, usePanelRoutes } from '@berth/ui'
import { Alert, toast } from '@berth/ui/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { PoolFields } from '../pools/pool-fields.tsx'

/** Opens over the list of pools, and over the pool's own page. */
export default function EditPoolPanel(): ReactNode {
  const { t } = useTranslation('ipam')
  return (
    <PanelItem
      param="pool"
      endpoint={getAddressPool}
      request={(pool) => ({ params: { pool } })}
      missing={t('pool.missing')}
    >
      {({ data }) => <PoolForm pool={data} />}
    </PanelItem>
  )
}

function PoolForm({ pool }: { pool: AddressPool }): ReactNode {
  const { id, name, vlan, node_ids, addresses_used_count: used } = pool
  const { t } = useTranslation('ipam')
  const { close } = usePanelRoutes('..')
  const update = useApiMutation(updateAddressPool)
  const form = useForm({
    schema: updateAddressPool.body,
    defaults: { name, vlan: String(vlan ?? ''), node_ids, move_linked_pools: false },
    followsDefaults: true,
    submit: (body) => update.mutateAsync({ params: { pool: id }, body }),
    onSuccess: ({ data }) => {
      toast.success(t('pool.saved', { name: data.name }))
      return close()
    },
  })
  const changesVlan = String(form.watch('vlan') ?? '').trim() !== String(vlan ?? '')
  return (
    <SidePanelForm form={form} title={t('pool.edit')} submitLabel={t('pool.save')} onClose={close}>
      <PoolFields form={form} attachedIds={node_ids} />
      {changesVlan && used > 0 && (
        <>
          <Alert tone="warning">{t('pool.vlanWarning')}</Alert>
          <CheckboxField
            form={form}
            name="move_linked_pools"
            label={t('pool.moveLinked')}
            hint={t('pool.moveLinkedHint')}
          />
        </>
      )}
    </SidePanelForm>
  )
}
