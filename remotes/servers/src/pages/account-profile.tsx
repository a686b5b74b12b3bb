import { Stack } from '@berth/ui'
import type { ReactNode } from 'react'
import { ConfirmEmail } from '../account/confirm-email.tsx'
import { LanguagePicker } from '../account/language-picker.tsx'
import { ProfileForm } from '../account/profile-form.tsx'
import { ThemePicker } from '../account/theme-picker.tsx'

export default function AccountProfilePage(): ReactNode {
  return (
    <Stack>
      <ConfirmEmail />
      <ProfileForm />
      <LanguagePicker />
      <ThemePicker />
    </Stack>
  )
}
