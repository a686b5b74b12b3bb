import { createToken, type NewApiToken } from '@berth/contracts'
import { useApiMutation } from '@berth/sdk'
import {
  formatDateTime,
  RadioField,
  SidePanelForm,
  TextField,
  useForm,
  usePanelRoutes,
} from '@berth/ui'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { useOutletContext } from 'react-router'

const DAY_MS = 86_400_000
const LIFETIMES_IN_DAYS = [7, 30, 90, 180, 365]

export default function NewTokenPanel(): ReactNode {
  const { t } = useTranslation('admin', { keyPrefix: 'tokens' })
  const { close } = usePanelRoutes('/admin/tokens')
  const show = useOutletContext<(token: NewApiToken) => void>()
  const create = useApiMutation(createToken)
  const [openedAt] = useState(Date.now)
  const form = useForm({
    schema: createToken.body,
    defaults: { name: '', read_only: false, expires_at: '' },
    submit: (body) => create.mutateAsync({ body }),
    onSuccess: ({ data }) => {
      show(data)
      return close()
    },
  })
  const lifetimes = LIFETIMES_IN_DAYS.map((count) => {
    const value = new Date(openedAt + count * DAY_MS).toISOString()
    return { value, label: t('form.days', { count }), description: formatDateTime(value) }
  })
  return (
    <SidePanelForm
      form={form}
      title={t('create')}
      description={t('form.description')}
      submitLabel={t('create')}
      onClose={close}
    >
      <TextField form={form} name="name" label={t('name')} hint={t('form.nameHint')} />
      <RadioField
        form={form}
        name="read_only"
        label={t('access')}
        options={[
          { value: false, label: t('full'), description: t('form.fullHint') },
          { value: true, label: t('readOnly'), description: t('form.readOnlyHint') },
        ]}
      />
      <RadioField
        form={form}
        name="expires_at"
        label={t('expires')}
        options={[{ value: '', label: t('never'), description: t('form.neverHint') }, ...lifetimes]}
      />
    </SidePanelForm>
  )
}
