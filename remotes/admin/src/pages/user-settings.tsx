import type { User } from '@berth/contracts'
import { ActionCard } from '@berth/ui'
import { Trash2 } from 'lucide'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { Navigate, useOutletContext } from 'react-router'
import { TwoFactorCard } from '../users/two-factor-card.tsx'
import { useUserDeletion } from '../users/use-user-deletion.ts'
import { UserForm } from '../users/user-form.tsx'

export default function UserSettingsPage(): ReactNode {
  const { t } = useTranslation('admin')
  const user = useOutletContext<User>()
  const { disabledReason, run } = useUserDeletion()(user)
  const [deleted, setDeleted] = useState(false)
  // In place of the form, which would otherwise ask about its unsaved changes.
  if (deleted) return <Navigate to="/admin/users" replace />

  return (
    <>
      <UserForm user={user} />
      <TwoFactorCard user={user} />
      <ActionCard
        title={t('delete.verb')}
        description={t('delete.hint')}
        actions={[
          {
            label: t('delete.verb'),
            icon: Trash2,
            danger: true,
            disabledReason,
            onSelect: () => run().then(setDeleted),
          },
        ]}
      />
    </>
  )
}
