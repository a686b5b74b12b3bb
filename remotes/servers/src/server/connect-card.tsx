import type { Server } from '@berth/contracts'
import { Card, CopyButton, Inline, Muted, TextLink } from '@berth/ui'
import { css } from 'goober'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'

// Dark in both themes, like the terminal that it is meant for.
const terminal = css`
  display: flex;
  justify-content: space-between;
  gap: 12px;
  padding: 12px 12px 12px 16px;
  border: 1px solid var(--stroke-subtle);
  border-radius: var(--radius);
  background: var(--surface-page);
  color: var(--content-strong);
  color-scheme: dark;
  overflow-wrap: anywhere;
  [data-prompt='true']::before { content: '$ '; color: var(--content-accent); }
`

export function ConnectCard({ server }: { server: Server }): ReactNode {
  const { t } = useTranslation('servers')
  const { id, host_address: host, image, power, simulated } = server
  if (!host) return <Card title={t('connect.title')} description={t('connect.noAddress')} />

  const overSsh = image?.os_family !== 'windows'
  const text = overSsh ? `ssh ${image?.login_user ?? 'root'}@${host}` : host
  const security = `/servers/${id}/settings/security`
  const sshHint = image?.login_user ? 'connect.ssh' : 'connect.guessedUser'
  const hint = overSsh ? sshHint : 'connect.desktop'
  return (
    <Card
      title={t('connect.title')}
      description={t(power === 'stopped' ? 'connect.stopped' : hint)}
    >
      <div className={terminal}>
        <code data-prompt={overSsh}>{text}</code>
        <CopyButton text={text} label={overSsh ? t('connect.copyCommand') : undefined} />
      </div>
      <Inline gap={16}>
        <TextLink to={security}>{t('connect.setPassword')}</TextLink>
        {overSsh && <TextLink to={security}>{t('connect.addKey')}</TextLink>}
        <TextLink to={`/servers/${id}/console`}>{t('connect.console')}</TextLink>
      </Inline>
      {simulated && <Muted>{t('connect.simulated')}</Muted>}
    </Card>
  )
}
