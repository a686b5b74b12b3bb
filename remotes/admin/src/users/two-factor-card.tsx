import { resetUserTwoFactor, type User } from '@berth/contracts'
import { useApiMutation, useCurrentUser } from '@berth/sdk'
import { ActionCard } from '@berth/ui'
import { confirm, toast } from '@berth/ui/core'
import { ShieldOff } from 'lucide'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'

export function TwoFactorCard({ user }: { user: User }): ReactNode {
  const { t } = useTranslation('admin', { keyPrefix: 'twoFactor' })
  const isSelf = useCurrentUser().email === user.email
  const reset = useApiMutation(resetUserTwoFactor)
  const { id, name, email } = user
  const obstacle = user.two_factor ? isSelf && t('self') : t('notOn')

  async function run(): Promise<void> {
    const done = await confirm({
      title: t('confirm.title', { name }),
      message: t('confirm.message', { email }),
      verb: t('reset'),
      action: () => reset.mutateAsync({ params: { user: id } }),
    })
    if (done) toast.success(t('done', { name }))
  }

  return (
    <ActionCard
      title={t('title')}
      description={t(user.two_factor ? 'onHint' : 'offHint')}
      actions={[
        {
          label: t('reset'),
          icon: ShieldOff,
          disabledReason: obstacle || undefined,
          onSelect: run,
        },
      ]}
    />
  )
}
