import { setUpTwoFactor } from '@berth/contracts'
import { useForm } from '@berth/ui'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { CurrentPasswordField } from '../current-password-field.tsx'
import { StepForm } from './step-form.tsx'

/** What needs the password. Its texts are under `account.twoFactor.<action>`. */
export type Action = 'setUp' | 'renew' | 'disable'

interface Props {
  action: Action
  submit: (body: { current_password: string }) => Promise<void>
  onCancel: () => void
}

export function PasswordStep({ action, submit, onCancel }: Props): ReactNode {
  const { t } = useTranslation('servers', { keyPrefix: 'account' })
  const form = useForm({ schema: setUpTwoFactor.body, defaults: { current_password: '' }, submit })
  return (
    <StepForm
      form={form}
      submitLabel={t(`twoFactor.${action}.submit`)}
      danger={action === 'disable'}
      onCancel={onCancel}
    >
      <CurrentPasswordField
        form={form}
        name="current_password"
        hint={t(`twoFactor.${action}.hint`)}
        autoFocus
      />
    </StepForm>
  )
}
