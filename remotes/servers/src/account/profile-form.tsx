import { updateAccount } from '@berth/contracts'
import { useApiMutation, useCurrentUser } from '@berth/sdk'
import { TextField, useForm } from '@berth/ui'
import { toast } from '@berth/ui/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { SettingForm } from '../setting.tsx'
import { CurrentPasswordField } from './current-password-field.tsx'

export function ProfileForm(): ReactNode {
  const { t } = useTranslation('servers')
  const user = useCurrentUser()
  const update = useApiMutation(updateAccount)
  const form = useForm({
    schema: updateAccount.body,
    defaults: { name: user.name, email: user.email, current_password: '' },
    submit: (body) => update.mutateAsync({ body }),
    onSuccess: ({ data: { name, email } }): void => {
      form.reset({ name, email, current_password: '' })
      toast.success(t('account.profile.saved'))
    },
  })
  const emailChanges = form.watch('email').trim().toLowerCase() !== user.email.toLowerCase()
  return (
    <SettingForm name="profile" form={form}>
      <TextField form={form} name="name" label={t('account.profile.name')} autoComplete="name" />
      <TextField
        form={form}
        name="email"
        type="email"
        label={t('account.profile.email')}
        autoComplete="email"
      />
      {emailChanges && (
        <CurrentPasswordField
          form={form}
          name="current_password"
          hint={t('account.profile.passwordHint')}
        />
      )}
    </SettingForm>
  )
}
