import { createAddressPool, updateAddressPool } from '@berth/contracts'
import { useApiMutation } from '@berth/sdk'
import { SidePanelForm, useForm, usePanelRoutes } from '@berth/ui'
import { toast } from '@berth/ui/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { useNavigate, useSearchParams } from 'react-router'
import { PoolFields } from '../pools/pool-fields.tsx'

export default function NewPoolPanel(): ReactNode {
  const { t } = useTranslation('ipam')
  const navigate = useNavigate()
  const { close } = usePanelRoutes('/admin/ipam')
  // A node's set-up leads here with `?nodes=1,2`.
  const [params] = useSearchParams()
  const nodeIds =
    params
      .get('nodes')
      ?.match(/\b[1-9]\d{0,8}\b/g)
      ?.map(Number) ?? []
  const create = useApiMutation(createAddressPool)
  const form = useForm({
    schema: updateAddressPool.body,
    defaults: { name: '', vlan: '', node_ids: nodeIds },
    submit: (body) => create.mutateAsync({ body }),
    onSuccess: ({ data }) => {
      toast.success(t('pool.created', { name: data.name }))
      return navigate(`/admin/ipam/${data.id}/addresses`)
    },
  })
  const title = t('pool.create')
  return (
    <SidePanelForm form={form} title={title} submitLabel={title} onClose={close}>
      <PoolFields form={form} attachedIds={nodeIds} />
    </SidePanelForm>
  )
}
