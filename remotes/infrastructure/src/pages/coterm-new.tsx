import { createCoterm, DEFAULT_COTERM_PORT, type RevealedCoterm } from '@berth/contracts'
import { useApiMutation } from '@berth/sdk'
import { SidePanelForm, useForm, usePanelRoutes } from '@berth/ui'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { useOutletContext } from 'react-router'
import { CotermFields, type CotermValues } from '../coterms/coterm-fields.tsx'

export default function NewCotermPage(): ReactNode {
  const { t } = useTranslation('infrastructure')
  const { close } = usePanelRoutes('/admin/coterms')
  const reveal = useOutletContext<(coterm: RevealedCoterm) => void>()
  const create = useApiMutation(createCoterm)
  const form = useForm<CotermValues, { data: RevealedCoterm }>({
    schema: createCoterm.body,
    defaults: {
      name: '',
      fqdn: '',
      port: DEFAULT_COTERM_PORT,
      is_tls_enabled: location.protocol === 'https:',
      software: 'berth',
      node_ids: [],
    },
    submit: (body) => create.mutateAsync({ body }),
    onSuccess({ data }) {
      reveal(data)
      return close()
    },
  })
  const title = t('coterms.create')
  return (
    <SidePanelForm form={form} title={title} submitLabel={title} onClose={close}>
      <CotermFields form={form} />
    </SidePanelForm>
  )
}
