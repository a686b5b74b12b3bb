import { changePassword, getPasswordStatus } from '@berth/contracts'
import { useApiMutation, useApiQuery, useCurrentUser } from '@berth/sdk'
import { PasswordField, useForm } from '@berth/ui'
import { Alert, toast } from '@berth/ui/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { ActionForm } from '../setting.tsx'
import { CurrentPasswordField } from './current-password-field.tsx'

export function PasswordForm(): ReactNode {
  const { t } = useTranslation('servers')
  const { email } = useCurrentUser()
  const status = useApiQuery(getPasswordStatus, {})
  const needsCurrent = status.data?.data.needs_current ?? true
  const change = useApiMutation(changePassword)
  const form = useForm({
    schema: changePassword.body,
    defaults: { current_password: '', password: '' },
    async submit(body) {
      try {
        await change.mutateAsync({ body })
      } catch (error) {
        // The time without it may have run out while the page was open.
        if (!needsCurrent) await status.refetch()
        throw error
      }
    },
    onSuccess: (): void => {
      form.clear()
      toast.success(t('account.password.saved'))
    },
  })
  // Unguarded: a password manager fills it unasked, and the page's one guard is the recovery codes'.
  return (
    <ActionForm name="password" form={form}>
      {/* Tells a password manager which entry to update. */}
      <input hidden readOnly autoComplete="username" value={email} />
      {needsCurrent ? (
        <CurrentPasswordField form={form} name="current_password" />
      ) : (
        <Alert tone="info">{t('account.password.fromBilling')}</Alert>
      )}
      <PasswordField
        form={form}
        name="password"
        label={t('account.password.new')}
        hint={t('account.password.hint')}
        generate
      />
    </ActionForm>
  )
}
