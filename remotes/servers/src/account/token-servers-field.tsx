import { type createAccountToken, listServers, type RequestOf } from '@berth/contracts'
import { Checkbox, type FormModel, MultiSelectField, useChoices } from '@berth/ui'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'

interface Props {
  form: FormModel<RequestOf<typeof createAccountToken>['body']>
}

export function TokenServersField({ form }: Props): ReactNode {
  const { t } = useTranslation('servers', { keyPrefix: 'account.tokens.form' })
  const isLimited = Array.isArray(form.watch('servers'))
  return (
    <>
      <Checkbox
        label={t('limit')}
        hint={t('limitHint')}
        checked={isLimited}
        onChange={(checked) => form.setValue('servers', checked ? [] : null)}
      />
      {isLimited && <ServerPicker form={form} />}
    </>
  )
}

function ServerPicker({ form }: Props): ReactNode {
  const { t } = useTranslation('servers', { keyPrefix: 'account.tokens' })
  const { choices } = useChoices(listServers, {
    request: (text) => ({ query: { 'filter[*]': text, sort: 'name' } }),
    toOption: ({ uuid, name, hostname }) => ({ value: uuid, label: name, description: hostname }),
  })
  return (
    <MultiSelectField
      form={form}
      name="servers"
      label={t('servers')}
      placeholder={t('form.choose')}
      {...choices}
    />
  )
}
