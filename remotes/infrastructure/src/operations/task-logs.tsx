import { getTaskLog, type OperationDetail, type OperationTask } from '@berth/contracts'
import { errorMessage, useApiQuery } from '@berth/sdk'
import {
  Card,
  CopyButton,
  Loading,
  Mono,
  Muted,
  RetryButton,
  stepKeys,
  Time,
  useFailure,
} from '@berth/ui'
import { Alert, Icon } from '@berth/ui/core'
import { css } from 'goober'
import { ChevronRight } from 'lucide'
import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from 'react'
import { useTranslation } from 'react-i18next'

const FOLLOW_MS = 2000

const task = css`
  padding-top: 12px;
  border-top: 1px solid var(--stroke-subtle);
  summary { display: flex; align-items: center; gap: 8px; color: var(--content-strong); cursor: pointer; }
  summary time { margin-left: auto; color: var(--content-muted); }
  &[open] > summary > svg { rotate: 90deg; }
  & > div { display: grid; grid-template-columns: minmax(0, 1fr); gap: 8px; margin-top: 10px; overflow-wrap: anywhere; }
  pre {
    max-height: 380px;
    margin: 0;
    padding: 10px 12px;
    overflow: auto;
    border: 1px solid var(--stroke-subtle);
    border-radius: var(--radius);
    background: var(--surface-sunken);
    font: 12px/18px var(--font-mono);
    white-space: pre-wrap;
  }
`

interface Props {
  operation: OperationDetail
  entry: OperationTask
}

export function TaskLogs({ operation }: Pick<Props, 'operation'>): ReactNode {
  const { t } = useTranslation('infrastructure', { keyPrefix: 'operations.log' })
  return (
    <Card title={t('title')} description={t(operation.tasks.length > 0 ? 'description' : 'none')}>
      {operation.tasks.map((entry) => (
        <Task key={entry.id} operation={operation} entry={entry} />
      ))}
    </Card>
  )
}

/** A log is read from the node only while it is open, which at first is the last step's. */
function Task({ operation, entry }: Props): ReactNode {
  const { t } = useTranslation('infrastructure')
  const [chosen, setChosen] = useState<boolean>()
  const isOpen = chosen ?? entry === operation.tasks.findLast(({ undoes }) => !undoes)
  const label = operation.steps.find(({ name }) => name === entry.step)?.label ?? entry.step
  const step = t(stepKeys(operation.kind, entry.step), { ns: 'ui', defaultValue: label })
  return (
    <details
      className={task}
      open={isOpen}
      onToggle={({ currentTarget: { open } }) => open !== isOpen && setChosen(open)}
    >
      <summary>
        <Icon of={ChevronRight} size={14} />
        {entry.undoes ? t('operations.log.undoing', { step }) : step}
        <Time value={entry.created_at} />
      </summary>
      {isOpen && (
        <div>
          {entry.node_task_id === null ? (
            <Muted>{t('operations.log.lost')}</Muted>
          ) : (
            <>
              <Muted>
                <Mono>{entry.node_task_id}</Mono>{' '}
                <CopyButton text={entry.node_task_id} label={t('operations.log.copyId')} />
              </Muted>
              <Log operation={operation} entry={entry} />
            </>
          )}
        </div>
      )}
    </details>
  )
}

function Log({ operation, entry }: Props): ReactNode {
  const { t } = useTranslation('infrastructure', { keyPrefix: 'operations.log' })
  const mayGrow = operation.finished_at === null && entry === operation.tasks.at(-1)
  const query = useApiQuery(
    getTaskLog,
    { params: { operation: operation.id, task: entry.id } },
    { refreshEvery: mayGrow ? FOLLOW_MS : undefined, server: operation.server.uuid },
  )
  const error = useFailure(query)

  const hasGrown = useRef(false)
  const readToItsEnd = useEffectEvent(() => void query.refetch())
  useEffect(() => {
    if (hasGrown.current && !mayGrow) readToItsEnd()
    hasGrown.current = mayGrow
  }, [mayGrow])

  const log = query.data?.data
  return (
    <>
      {error && (
        <Alert tone="warning" title={t('failed')} action={<RetryButton query={query} />}>
          {errorMessage(error)}
        </Alert>
      )}
      {!log && !error && <Loading />}
      {log?.lines === null && <Muted>{t('gone')}</Muted>}
      {!!log?.omitted && <Muted>{t('omitted', { count: log.omitted })}</Muted>}
      {log?.lines && <LogText text={log.lines.join('\n')} label={t('text')} />}
    </>
  )
}

/** It stays at its end as it grows, unless the reader has scrolled up. */
function LogText({ text, label }: { text: string; label: string }): ReactNode {
  const box = useRef<HTMLPreElement>(null)
  const follows = useRef(true)
  useEffect(() => {
    if (follows.current && text) box.current?.scrollTo({ top: box.current.scrollHeight })
  }, [text])
  return (
    <pre
      ref={box}
      role="log"
      aria-live="off"
      aria-label={label}
      // oxlint-disable-next-line no-noninteractive-tabindex -- it scrolls, also by keyboard.
      tabIndex={0}
      onScroll={({ currentTarget: { scrollTop, scrollHeight, clientHeight } }) => {
        follows.current = scrollHeight - scrollTop - clientHeight < 2
      }}
    >
      {text}
    </pre>
  )
}
