import { DEFAULT_COTERM_PORT, type RevealedCoterm } from '@berth/contracts'
import { CopyBlock, Muted, SecretCard, Stack } from '@berth/ui'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'

/** A coterm's token, the one time that it shows. */
export function TokenCard(props: { coterm: RevealedCoterm; onDone: () => void }): ReactNode {
  const { t } = useTranslation('infrastructure', { keyPrefix: 'coterms.token' })
  const { name, fqdn, software, is_tls_enabled, token_id, token } = props.coterm
  const bearer = `${token_id}|${token}`
  return (
    <SecretCard
      title={t('title', { name })}
      warning={t('warning')}
      doneLabel={t('done')}
      onDone={props.onDone}
    >
      <Stack gap={6}>
        <Muted>{t('label')}</Muted>
        <CopyBlock text={bearer} label={t('copy')} />
      </Stack>
      <Stack gap={6}>
        <Muted>{t(software, { fqdn })}</Muted>
        <CopyBlock text={commandOf(props.coterm, bearer)} label={t('copyCommand')} />
        {software === 'berth' && is_tls_enabled && <Muted>{t('certificate')}</Muted>}
      </Stack>
    </SecretCard>
  )
}

function commandOf(
  { software, fqdn, port, is_tls_enabled }: RevealedCoterm,
  bearer: string,
): string {
  if (software === 'convoy') return `CONVOY_URL=${location.origin}\nCOTERM_TOKEN="${bearer}"`
  const certificates = `/etc/letsencrypt/live/${fqdn}`
  const words = [
    `BERTH_URL=${location.origin}`,
    `BERTH_COTERM_TOKEN='${bearer}'`,
    port !== DEFAULT_COTERM_PORT && `BERTH_COTERM_PORT=${port}`,
    is_tls_enabled && `BERTH_COTERM_TLS_CERT=${certificates}/fullchain.pem`,
    is_tls_enabled && `BERTH_COTERM_TLS_KEY=${certificates}/privkey.pem`,
    'berth coterm',
  ]
  return words.filter(Boolean).join(' \\\n')
}
