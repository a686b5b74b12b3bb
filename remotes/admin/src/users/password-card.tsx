import {
  createPasswordLink,
  getMailStatus,
  mailPasswordLink,
  type PasswordLink,
  type User,
} from '@berth/contracts'
import { useApiMutation, useApiQuery } from '@berth/sdk'
import { Card, CopyBlock, formatDateTime, Muted, Stack, toastFailure } from '@berth/ui'
import { Button, toast } from '@berth/ui/core'
import { Link, Mail } from 'lucide'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'

export function PasswordCard({ user }: { user: User }): ReactNode {
  const { t } = useTranslation('admin', { keyPrefix: 'link' })
  const hasNoMail = useApiQuery(getMailStatus, {}).data?.data.enabled === false
  const make = useApiMutation(createPasswordLink)
  const mail = useApiMutation(mailPasswordLink)
  const request = { params: { user: user.id } }
  const onError = (error: unknown): void => toastFailure(error)

  function onMailed(): void {
    // The mailed link has replaced the one on screen.
    make.reset()
    toast.success(t('mailed', { email: user.email }))
  }

  const actions = (
    <>
      <Button
        icon={Link}
        pending={make.isPending}
        onClick={() => make.mutate(request, { onError })}
      >
        {t('make')}
      </Button>
      <Button
        icon={Mail}
        pending={mail.isPending}
        disabledReason={hasNoMail ? t('noMail') : undefined}
        onClick={() => mail.mutate(request, { onSuccess: onMailed, onError })}
      >
        {t('mail')}
      </Button>
    </>
  )
  const description = t(user.has_password ? 'reset' : 'invitation')
  return (
    <Card title={t('title')} description={description} actions={actions}>
      {make.data && <MadeLink link={make.data.data} />}
    </Card>
  )
}

function MadeLink({ link }: { link: PasswordLink }): ReactNode {
  const { t } = useTranslation('admin', { keyPrefix: 'link' })
  const url = new URL(link.url, location.origin).href
  return (
    <Stack gap={8}>
      <CopyBlock text={url} label={t('copy')} />
      <p role="status">
        <Muted>{t('warning', { time: formatDateTime(link.expires_at) })}</Muted>
      </p>
    </Stack>
  )
}
