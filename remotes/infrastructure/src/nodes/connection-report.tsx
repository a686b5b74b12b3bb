import type { ConnectionTest } from '@berth/contracts'
import { Badge, formatBytes, Inline, Muted, Properties, SimulatedBadge, Stack } from '@berth/ui'
import { Alert, Button } from '@berth/ui/core'
import { Pin } from 'lucide'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { Fingerprint } from './fingerprint.tsx'
import { CompareHostKey } from './ssh-commands.tsx'

const TONES = {
  ready: 'success',
  problems: 'warning',
  doubtful: 'warning',
  newHostKey: 'warning',
  changedHostKey: 'danger',
  failed: 'danger',
} as const

interface Props {
  report: ConnectionTest
  /** The fingerprint as typed, or null when an authority is to vouch for the certificate. */
  pinned: string | null
  onPin: (fingerprint: string) => void
}

function digitsOf(fingerprint: string): string {
  return fingerprint.replace(/[\s:]/g, '').toUpperCase()
}

export function ConnectionReport({ report, pinned, onPin }: Props): ReactNode {
  const { t } = useTranslation('infrastructure')
  const { connected, problems, version, memory, disk, certificate } = report
  const isPinned = digitsOf(pinned ?? '') === digitsOf(certificate?.fingerprint ?? 'none')
  const trust = isPinned ? 'pinned' : certificate?.trusted ? 'trusted' : 'untrusted'
  const offersPin = pinned === null ? trust === 'untrusted' : !isPinned
  const failure = pinned === null && certificate?.trusted === false ? 'doubtful' : 'failed'
  const hostKey = report.ssh_host_key
  const isNewHostKey = hostKey && !pinned?.includes(hostKey.replace('SHA256:', ''))
  const refusal = isNewHostKey ? (pinned ? 'changedHostKey' : 'newHostKey') : failure
  const outcome = connected ? (problems.length > 0 ? 'problems' : 'ready') : refusal
  return (
    <Stack>
      <Alert tone={TONES[outcome]} title={t(`nodes.test.${outcome}`)}>
        {problems.map((problem) => (
          <p key={problem}>{problem}</p>
        ))}
      </Alert>
      {report.warnings?.map((warning) => (
        <Alert key={warning} tone="warning">
          {warning}
        </Alert>
      ))}
      {(connected || certificate || hostKey) && (
        <Properties
          items={[
            connected && {
              label: t('nodes.version'),
              value: (
                <Inline>
                  {version} {report.simulated && <SimulatedBadge />}
                </Inline>
              ),
            },
            memory !== null && { label: t('nodes.test.memory'), value: formatBytes(memory) },
            disk !== null && { label: t('nodes.test.disk'), value: formatBytes(disk) },
            certificate && {
              label: t('nodes.test.issuedTo'),
              value: (
                <Inline>
                  {certificate.subject}
                  <Badge tone={trust === 'untrusted' ? 'warning' : 'success'}>
                    {t(`nodes.test.${trust}`)}
                  </Badge>
                </Inline>
              ),
            },
            certificate && {
              label: t('nodes.fingerprint'),
              value: <Fingerprint value={certificate.fingerprint} />,
            },
            hostKey
              ? { label: t('nodes.ssh.hostKey'), value: <Fingerprint value={hostKey} /> }
              : null,
          ]}
        />
      )}
      {certificate && offersPin && (
        <Stack gap={10}>
          <Muted>{t('nodes.test.compare')}</Muted>
          <Inline>
            <Button icon={Pin} onClick={() => onPin(certificate.fingerprint)}>
              {t('nodes.test.pin')}
            </Button>
          </Inline>
        </Stack>
      )}
      {isNewHostKey && (
        <Stack gap={10}>
          <CompareHostKey />
          <Inline>
            <Button icon={Pin} onClick={() => onPin(hostKey)}>
              {t('nodes.ssh.accept')}
            </Button>
          </Inline>
        </Stack>
      )}
    </Stack>
  )
}
