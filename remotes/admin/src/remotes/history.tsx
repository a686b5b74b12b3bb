import type { RemotesOverview, Revision } from '@berth/contracts'
import { Badge, Card, CopyBlock, Mono, Muted, Time } from '@berth/ui'
import { Icon } from '@berth/ui/core'
import { css } from 'goober'
import { ArrowRight } from 'lucide'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { CommandButton } from './command-button.tsx'
import { CREATE_COMMAND, rollbackCommand } from './commands.ts'
import { useFirstRows } from './use-first-rows.tsx'

const timeline = css`
  & > li {
    position: relative;
    display: flex;
    flex-wrap: wrap;
    align-items: start;
    gap: 4px 16px;
    padding: 0 0 20px 26px;
    overflow-wrap: anywhere;
  }
  & > li:last-child { padding-bottom: 0; }
  & > li::before, & > li:not(:last-child)::after { content: ''; position: absolute; }
  & > li::before {
    top: 6px;
    left: 0;
    width: 11px;
    height: 11px;
    box-sizing: border-box;
    border: 2px solid var(--stroke-strong);
    border-radius: 50%;
  }
  & > li:first-child::before { border-color: var(--solid-accent); background: var(--solid-accent); }
  & > li:not(:last-child)::after { top: 21px; bottom: -2px; left: 5px; border-left: 1px solid var(--stroke-default); }
  & > li > div { display: grid; flex: 1 1 260px; gap: 3px; }
  & > li > div > div { display: flex; flex-wrap: wrap; align-items: center; gap: 2px 8px; }
  strong { color: var(--content-strong); font-weight: 500; }
  small { color: var(--content-muted); font-size: 12px; }
`

interface Props {
  overview: RemotesOverview
  /** Keeps to this remote's changes. */
  remote?: string
}

export function History({ overview: { environment, history }, remote }: Props): ReactNode {
  const { t } = useTranslation('admin', { keyPrefix: 'remotes.history' })
  const revisions = remote === undefined ? history : historyOf(history, remote)
  const [shown, toggle] = useFirstRows(revisions)

  if (!environment) {
    return (
      <Card title={t('title')} description={t('noEnvironment')}>
        <CopyBlock text={CREATE_COMMAND} label={t('copyCreate')} shell />
      </Card>
    )
  }
  if (revisions.length === 0) return <Card title={t('title')} description={t('none')} />
  return (
    <Card title={t('title')}>
      <ol className={timeline}>
        {shown.map((entry) => (
          <li key={entry.revision}>
            <Entry entry={entry} />
            {entry.changes.length > 0 && entry.revision > 1 && (
              <CommandButton
                verb={t('rollBack')}
                title={t('rollBackTitle', { revision: entry.revision })}
                description={t(remote ? 'rollBackOne' : 'rollBackAll', {
                  name: remote,
                  revision: entry.revision,
                })}
                command={rollbackCommand(environment, entry.revision - 1, remote)}
              />
            )}
          </li>
        ))}
      </ol>
      {toggle}
    </Card>
  )
}

function historyOf(history: readonly Revision[], name: string): Revision[] {
  return history
    .map((entry) => ({
      ...entry,
      previews: null,
      changes: entry.changes.filter(({ remote }) => remote === name),
    }))
    .filter(({ changes }) => changes.length > 0)
}

function Entry({ entry }: { entry: Revision }): ReactNode {
  const { t } = useTranslation('admin', { keyPrefix: 'remotes.history' })
  const pin = (text: string | null): ReactNode =>
    text === null ? <Muted>{t('noPin')}</Muted> : <Mono>{text}</Mono>
  return (
    <div>
      <div>
        <strong>{t('revision', { revision: entry.revision })}</strong>
        <Badge tone={entry.action === 'rollback' ? 'warning' : 'neutral'}>{entry.action}</Badge>
        <small>
          {entry.at ? (
            <>
              {entry.by && `${entry.by} · `}
              <Time value={entry.at} />
            </>
          ) : (
            t('edited')
          )}
        </small>
      </div>
      {entry.changes.map(({ remote, from, to }) => (
        <div key={remote}>
          {remote} {pin(from)} <Icon of={ArrowRight} size={14} label={t('to')} /> {pin(to)}
        </div>
      ))}
      {entry.previews !== null && <div>{t(entry.previews ? 'previewsOn' : 'previewsOff')}</div>}
      {entry.why && <Muted>{entry.why}</Muted>}
    </div>
  )
}
