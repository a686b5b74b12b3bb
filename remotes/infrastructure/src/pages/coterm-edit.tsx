import { type Coterm, getCoterm, updateCoterm } from '@berth/contracts'
import { errorMessage, useApiMutation, useApiQuery } from '@berth/sdk'
import { MissingPanel, parseId, SidePanelForm, useForm, usePanelRoutes } from '@berth/ui'
import { toast } from '@berth/ui/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { useParams } from 'react-router'
import { CotermFields } from '../coterms/coterm-fields.tsx'

export default function EditCotermPage(): ReactNode {
  const { t } = useTranslation('infrastructure')
  const id = parseId(useParams().coterm)
  const { data, error } = useApiQuery(
    getCoterm,
    { params: { coterm: id ?? '' } },
    { enabled: id !== null },
  )
  if (id === null) return <MissingPanel reason={t('coterms.missing')} />
  if (data) return <EditPanel key={id} saved={data.data} />
  return error && <MissingPanel reason={errorMessage(error)} />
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
