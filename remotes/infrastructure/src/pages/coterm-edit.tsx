import { type Coterm, getCoterm, updateCoterm } from '@berth/contracts'
import { useApiMutation } from '@berth/sdk'
import { PanelItem, SidePanelForm, useForm, usePanelRoutes } from '@berth/ui'
import { toast } from '@berth/ui/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { CotermFields } from '../coterms/coterm-fields.tsx'

export default function EditCotermPage(): ReactNode {
  const { t } = useTranslation('infrastructure')
  return (
    <PanelItem
      param="coterm"
      endpoint={getCoterm}
      request={(coterm) => ({ params: { coterm } })}
      missing={t('coterms.missing')}
    >
      {({ data }) => <EditPanel saved={data} />}
    </PanelItem>
  )
}

function EditPanel({ saved }: { saved: Coterm }): ReactNode {
  const { t } = useTranslation('infrastructure')
  const { close } = usePanelRoutes('/admin/coterms')
  const update = useApiMutation(updateCoterm)
  const { id, name, fqdn, port, is_tls_enabled, software, node_ids } = saved
  const form = useForm({
    schema: updateCoterm.body,
    defaults: { name, fqdn, port, is_tls_enabled, software, node_ids },
    followsDefaults: true,
    submit: (body) => update.mutateAsync({ params: { coterm: id }, body }),
    onSuccess({ data }) {
      toast.success(t('saved', { name: data.name }))
      return close()
    },
  })
  return (
    <SidePanelForm form={form} title={t('coterms.edit')} submitLabel={t('save')} onClose={close}>
      <CotermFields form={form} saved={saved} />
    </SidePanelForm>
  )
}
