import type { OperationDetail } from '@berth/contracts'
import {
  Card,
  formatDuration,
  Grid,
  Muted,
  OperationSteps,
  Page,
  Properties,
  SimulatedBadge,
  Stack,
  TextLink,
  Time,
} from '@berth/ui'
import { Alert } from '@berth/ui/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { useNavigate } from 'react-router'
import { OperationButton } from './operation-button.tsx'
import { OperationBadge } from './state-badge.tsx'
import { TaskLogs } from './task-logs.tsx'
import { useOperationName } from './use-operation-name.ts'

type Props = { operation: OperationDetail }

export function OperationView({ operation }: Props): ReactNode {
  const { t } = useTranslation('infrastructure', { keyPrefix: 'operations' })
  const navigate = useNavigate()
  const nameOf = useOperationName()
  const { server, node, failure, detail, state, cancelled_by } = operation
  return (
    <Page
      title={nameOf(operation)}
      description={t('where', { server: server.name, node: node.name })}
      badges={
        <>
          <OperationBadge operation={operation} />
          {node.simulated && <SimulatedBadge />}
        </>
      }
      actions={
        <OperationButton
          operation={operation}
          onRetried={({ id }) => navigate(`/admin/operations/${id}`)}
        />
      }
    >
      <Stack>
        {state === 'succeeded' && cancelled_by && <Alert tone="info">{t('tooLate')}</Alert>}
        {(failure ?? detail) && (
          <Card title={t(failure ? 'whyEnded' : 'whyWaiting')}>
            <Properties
              items={[
                failure !== null && { label: t('forCustomer'), value: failure },
                detail !== null && {
                  label: t('fromNode'),
                  value: <code style={{ whiteSpace: 'pre-wrap' }}>{detail}</code>,
                },
              ]}
            />
          </Card>
        )}
        <Grid min={340}>
          <Card title={t('steps')}>
            <OperationSteps operation={{ ...operation, failure: null, detail: null }} />
          </Card>
          <Facts operation={operation} />
        </Grid>
        <TaskLogs operation={operation} />
      </Stack>
    </Page>
  )
}

function Facts({ operation }: Props): ReactNode {
  const { t } = useTranslation('infrastructure')
  const { kind, subject, server, node, started_by, cancelled_by, created_at, finished_at } =
    operation
  return (
    <Card
      title={t('operations.details')}
      actions={
        <TextLink to={`/admin/operations?state=all&server=${server.uuid_short}`}>
          {t('operations.ofServer')}
        </TextLink>
      }
    >
      <Properties
        items={[
          {
            label: t('fields.server'),
            value: <TextLink to={`/admin/servers/${server.uuid_short}`}>{server.name}</TextLink>,
          },
          {
            label: t('fields.node'),
            value: <TextLink to={`/admin/nodes/${node.id}`}>{node.name}</TextLink>,
          },
          kind !== 'power' &&
            subject !== null && { label: t('operations.subject'), value: subject },
          {
            label: t('operations.startedBy'),
            value: started_by ?? <Muted>{t('activity.system')}</Muted>,
          },
          cancelled_by !== null && { label: t('operations.cancelledBy'), value: cancelled_by },
          { label: t('operations.started'), value: <Time value={created_at} absolute /> },
          finished_at !== null && {
            label: t('operations.duration'),
            value: formatDuration((Date.parse(finished_at) - Date.parse(created_at)) / 1000),
          },
        ]}
      />
    </Card>
  )
}
