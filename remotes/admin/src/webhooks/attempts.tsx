import type { WebhookAttempt, WebhookDeliveryDetail } from '@berth/contracts'
import { formatTimestamp, Muted } from '@berth/ui'
import { Icon } from '@berth/ui/core'
import { css } from 'goober'
import { ChevronRight } from 'lucide'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { ReplyBadge } from './badges.tsx'

const list = css`
  border: 1px solid var(--stroke-default);
  border-radius: var(--radius);
  li + li { border-top: 1px solid var(--stroke-subtle); }
  summary { display: flex; flex-wrap: wrap; align-items: center; gap: 2px 10px; padding: 10px 12px; cursor: pointer; }
  summary time { margin-left: auto; color: var(--content-muted); }
  [open] > summary > svg { rotate: 90deg; }
  details > div { display: grid; gap: 8px; padding: 0 12px 12px; overflow-wrap: anywhere; }
  pre {
    margin: 0;
    padding: 8px 12px;
    border-radius: var(--radius-small);
    background: var(--surface-sunken);
    font: 12px/18px var(--font-mono);
    white-space: pre-wrap;
  }
`

/** Newest first, and that one open. */
export function Attempts({ attempts }: Pick<WebhookDeliveryDetail, 'attempts'>): ReactNode {
  const { t } = useTranslation('admin', { keyPrefix: 'deliveries' })
  if (attempts.length === 0) return <Muted>{t('noAttempts')}</Muted>
  return (
    <ol className={list}>
      {attempts.map((attempt, index) => (
        <li key={attempt.id}>
          <Attempt attempt={attempt} open={index === 0} />
        </li>
      ))}
    </ol>
  )
}

function Attempt({ attempt, open }: { attempt: WebhookAttempt; open: boolean }): ReactNode {
  const { t } = useTranslation('admin', { keyPrefix: 'deliveries' })
  const { started_at, duration_ms, status, error, reply } = attempt
  return (
    <details open={open}>
      <summary>
        <Icon of={ChevronRight} size={14} />
        <ReplyBadge attempt={attempt} />
        {t('duration', { milliseconds: duration_ms })}
        <time dateTime={started_at}>{formatTimestamp(started_at)}</time>
      </summary>
      <div>
        {error && <p>{error}</p>}
        {status !== null && <Muted>{t(reply ? 'replyStart' : 'emptyReply')}</Muted>}
        {reply && <pre>{reply}</pre>}
      </div>
    </details>
  )
}
