import { createAccountToken } from '@berth/contracts'
import { useApiMutation } from '@berth/sdk'
import { NewTokenPanel } from '@berth/ui'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { TokenServersField } from '../account/token-servers-field.tsx'
import { CurrentPasswordField } from '../account/current-password-field.tsx'

export default function NewAccountTokenPanel(): ReactNode {
  const { t } = useTranslation('servers', { keyPrefix: 'account' })
  const create = useApiMutation(createAccountToken)
  return (
    <NewTokenPanel
      listPath="/account/tokens"
      description={t('tokens.form.description')}
      fullAccessHint={t('tokens.form.fullHint')}
      schema={createAccountToken.body}
      defaults={{ name: '', read_only: false, expires_at: '', servers: null, current_password: '' }}
      submit={(body) => create.mutateAsync({ body })}
    >
      {(form) => (
        <>
          <TokenServersField form={form} />
          <CurrentPasswordField form={form} name="current_password" />
        </>
      )}
    </NewTokenPanel>
  )
}
