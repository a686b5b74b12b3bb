import type { AdminServer, Overview } from '@berth/contracts'
import { NameCell, Section, ServerStatusBadge, SimulatedBadge, Table, TextLink } from '@berth/ui'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { HealthBadge } from '../nodes/health-badge.tsx'

/** Offline nodes and failed servers. Nothing when all is well. */
export function Attention({ overview }: { overview: Overview }): ReactNode {
  const { t } = useTranslation('infrastructure')
  const rows = [
    ...overview.nodes
      .filter((node) => node.health.state === 'offline')
      .map((node) => ({
        to: `/admin/nodes/${node.id}`,
        name: node.name,
        kind: t('fields.node'),
        simulated: node.simulated,
        status: <HealthBadge node={node} />,
        reason: node.health.problem,
      })),
    ...overview.failed_servers.map((server) => ({
      to: `/admin/servers/${server.uuid_short}`,
      name: server.name,
      kind: t('fields.server'),
      simulated: server.simulated,
      status: <ServerStatusBadge server={server} />,
      reason: <Reason server={server} />,
    })),
  ]
  if (rows.length === 0) return null
  return (
    <Section
      title={t('overview.attention')}
      actions={<TextLink to="/admin/operations">{t('operations.all')}</TextLink>}
    >
      <Table
        label={t('overview.attention')}
        rows={rows}
        rowKey={(row) => row.to}
        columns={[
          {
            header: t('fields.name'),
            cell: (row) => (
              <NameCell
                to={row.to}
                name={row.name}
                detail={row.kind}
                badge={row.simulated && <SimulatedBadge />}
              />
            ),
          },
          { header: t('fields.status'), cell: (row) => row.status },
          { header: t('overview.reason'), wrap: true, secondary: true, cell: (row) => row.reason },
        ]}
      />
    </Section>
  )
}

/** It leads to the operation that failed, unless another has run since. */
function Reason({ server: { operation, status_reason } }: { server: AdminServer }): ReactNode {
  if (!status_reason || operation?.failure !== status_reason) return status_reason
  return (
    <TextLink to={`/admin/operations/${operation.id}`}>
      {operation.detail ?? status_reason}
    </TextLink>
  )
}
