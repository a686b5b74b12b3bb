import { acceptRecoveryReport, type RecoveryReport } from '@berth/contracts'
import { useApiMutation } from '@berth/sdk'
import { Card, formatDateTime, formatList, Inline, Stack, TextLink } from '@berth/ui'
import { Alert, Button, confirm, toast } from '@berth/ui/core'
import { css } from 'goober'
import { Check } from 'lucide'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { DroppedOperations } from './dropped-operations.tsx'
import { NodeFindings } from './node-findings.tsx'

const UNKNOWN = [
  { name: 'access', to: '/admin/tokens' },
  { name: 'accounts', to: '/admin/users' },
  { name: 'orders' },
  { name: 'nodes', to: '/admin/nodes' },
  { name: 'messages', to: '/admin/webhooks' },
]

const points = css`
  display: grid;
  gap: 8px;
  max-width: 800px;
  padding-left: 18px;
  list-style: disc;
  li::marker { color: var(--content-muted); }
`

interface Props {
  report: RecoveryReport
  reload: () => Promise<unknown>
}

export function Report({ report, reload }: Props): ReactNode {
  const { t } = useTranslation('infrastructure', { keyPrefix: 'recovery' })
  const scope = report.is_whole_panel ? 'panel' : 'nodes'
  const times = {
    taken: formatDateTime(report.backup_taken_at),
    restored: formatDateTime(report.restored_at),
  }
  return (
    <>
      <Alert tone="warning" title={t(`paused.${scope}.title`)}>
        {t('times', times)} {t(`paused.${scope}.message`)}
      </Alert>
      {report.nodes.map((node) => (
        <NodeFindings key={node.id} node={node} />
      ))}
      <DroppedOperations operations={report.dropped_operations} />
      {report.is_whole_panel && (
        <Card title={t('unknown.title')} description={t('unknown.description')}>
          <ul className={points}>
            {UNKNOWN.map(({ name, to }) => (
              <li key={name}>
                {t(`unknown.${name}.text`)}{' '}
                {to && <TextLink to={to}>{t(`unknown.${name}.link`)}</TextLink>}
              </li>
            ))}
          </ul>
        </Card>
      )}
      <Acceptance report={report} reload={reload} />
    </>
  )
}

function Acceptance({ report: { nodes, digest, is_whole_panel }, reload }: Props): ReactNode {
  const { t } = useTranslation('infrastructure', { keyPrefix: 'recovery.accept' })
  const accept = useApiMutation(acceptRecoveryReport)
  const silent = nodes.filter(({ problem }) => problem !== null).map(({ name }) => name)
  const staysPaused =
    silent.length > 0 && t('silent', { count: silent.length, names: formatList(silent) })
  const hasNothingNew = !is_whole_panel && silent.length === nodes.length

  async function askToAccept(): Promise<void> {
    const isDone = await confirm({
      title: t('question'),
      message: staysPaused ? `${t('message')} ${staysPaused}` : t('message'),
      verb: t('verb'),
      danger: false,
      action: () => accept.mutateAsync({ body: { digest } }, { onSettled: () => void reload() }),
    })
    if (isDone) toast.success(t('done'))
  }

  return (
    <Card title={t('title')}>
      <Stack gap={16}>
        <ul className={points}>
          <li>{t('records')}</li>
          <li>{t('resumes')}</li>
          {staysPaused && <li>{staysPaused}</li>}
        </ul>
        <Inline>
          <Button
            variant="primary"
            icon={Check}
            disabledReason={hasNothingNew ? t('nothingNew') : undefined}
            onClick={() => void askToAccept()}
          >
            {t('verb')}
          </Button>
        </Inline>
      </Stack>
    </Card>
  )
}
