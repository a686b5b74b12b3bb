import type { NewApiToken } from '@berth/contracts'
import { Card, CopyBlock, Muted, Stack } from '@berth/ui'
import { Button } from '@berth/ui/core'
import { css } from 'goober'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'

const highlighted = css`
  && { border-color: var(--solid-accent); }
`

export function NewTokenCard(props: { token: NewApiToken; onDone: () => void }): ReactNode {
  const { t } = useTranslation('admin', { keyPrefix: 'tokens.shown' })
  const { name, plain_text_token: secret } = props.token
  const example = `curl -H "Authorization: Bearer ${secret}" ${location.origin}/api/admin/servers`
  return (
    <Card
      className={highlighted}
      title={t('title', { name })}
      description={<span role="alert">{t('warning')}</span>}
      actions={<Button onClick={props.onDone}>{t('done')}</Button>}
    >
      <CopyBlock text={secret} label={t('copy')} />
      <Stack gap={6}>
        <Muted>{t('example')}</Muted>
        <CopyBlock text={example} label={t('copyExample')} />
      </Stack>
    </Card>
  )
}
