import type { NewApiToken } from '@berth/contracts'
import { CopyBlock, Muted, SecretCard, Stack } from '@berth/ui'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'

export function NewTokenCard(props: { token: NewApiToken; onDone: () => void }): ReactNode {
  const { t } = useTranslation('admin', { keyPrefix: 'tokens.shown' })
  const { name, plain_text_token: secret } = props.token
  const example = `curl -H "Authorization: Bearer ${secret}" ${location.origin}/api/admin/servers`
  return (
    <SecretCard
      title={t('title', { name })}
      warning={t('warning')}
      doneLabel={t('done')}
      onDone={props.onDone}
    >
      <CopyBlock text={secret} label={t('copy')} />
      <Stack gap={6}>
        <Muted>{t('example')}</Muted>
        <CopyBlock text={example} label={t('copyExample')} />
      </Stack>
    </SecretCard>
  )
}
