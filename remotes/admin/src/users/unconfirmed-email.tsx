import { confirmUserEmail, type User } from '@berth/contracts'
import { useApiMutation } from '@berth/sdk'
import { Alert, Button, confirm, toast } from '@berth/ui/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'

export function UnconfirmedEmail({ user }: { user: User }): ReactNode {
  const { t } = useTranslation('admin', { keyPrefix: 'confirmEmail' })
  const vouch = useApiMutation(confirmUserEmail)
  const { id, name, email } = user
  if (!user.email_unconfirmed) return null

  async function run(): Promise<void> {
    const done = await confirm({
      title: t('question', { email }),
      message: t('consequence', { name }),
      verb: t('verb'),
      action: () => vouch.mutateAsync({ params: { user: id }, body: { email } }),
    })
    if (done) toast.success(t('done', { email }))
  }

  const action = (
    <Button size="small" onClick={() => void run()}>
      {t('verb')}
    </Button>
  )
  return (
    <Alert tone="warning" title={t('title')} action={action}>
      {t('message', { name, email })}
    </Alert>
  )
}
