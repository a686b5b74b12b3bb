import type { AdminOperation } from '@berth/contracts'
import { type Column, Muted, NameCell, SimulatedBadge, stepKeys, Time } from '@berth/ui'
import { css } from 'goober'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { OperationBadge } from './state-badge.tsx'
import { useOperationName } from './use-operation-name.ts'

const progress = css`
  min-width: 160px;
  max-width: 420px;
  small {
    display: -webkit-box;
    overflow: hidden;
    color: var(--content-muted);
    font-size: 12px;
    line-height: 16px;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 2;
  }
`

export function useOperationColumns(): Column<AdminOperation>[] {
  const { t } = useTranslation('infrastructure')
  const nameOf = useOperationName()
  return [
    {
      header: t('operations.operation'),
      cell: (operation) => (
        <NameCell
          to={`/admin/operations/${operation.id}`}
          name={nameOf(operation)}
          badge={operation.node.simulated && <SimulatedBadge />}
          detail={t('operations.where', {
            server: operation.server.name,
            node: operation.node.name,
          })}
        />
      ),
    },
    {
      header: t('operations.state'),
      cell: (operation) => <OperationBadge operation={operation} />,
    },
    {
      header: t('operations.step'),
      secondary: true,
      wrap: true,
      cell: (operation) => <Progress operation={operation} />,
    },
    {
      header: t('operations.startedBy'),
      secondary: true,
      cell: ({ started_by }) => started_by ?? <Muted>{t('activity.system')}</Muted>,
    },
    {
      header: t('operations.started'),
      sort: 'created_at',
      align: 'right',
      secondary: true,
      cell: ({ created_at }) => <Time value={created_at} />,
    },
  ]
}

/** The step that it is at or that failed, with the node's words where there are any. */
function Progress({ operation }: { operation: AdminOperation }): ReactNode {
  const { t } = useTranslation('infrastructure')
  const { kind, steps, detail, failure, retry_obstacle } = operation
  const index = steps.findIndex(({ state }) => state === 'running' || state === 'failed')
  const step = steps[index]
  if (!step) return <Muted />
  const position = t('operations.position', { step: index + 1, steps: steps.length })
  const note = retry_obstacle === 'superseded' ? `${t('operations.superseded')} · ` : ''
  return (
    <div className={progress}>
      {t(stepKeys(kind, step.name), { ns: 'ui', defaultValue: step.label })}
      <small>{note + (detail ?? failure ?? position)}</small>
    </div>
  )
}
