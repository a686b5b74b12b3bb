import { type AdminServer, listWebhooks, type Overview } from '@berth/contracts'
import { useApiQuery } from '@berth/sdk'
import {
  Badge,
  Inline,
  NameCell,
  Section,
  ServerStatusBadge,
  SimulatedBadge,
  Table,
  TextLink,
} from '@berth/ui'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { HealthBadge } from '../nodes/health-badge.tsx'
import { unlistedIn } from './unlisted.ts'

/** Offline nodes, failed servers and webhooks that do not arrive. Nothing when all is well. */
export function Attention({ overview }: { overview: Overview }): ReactNode {
  const { t } = useTranslation('infrastructure')
  const webhooks = useApiQuery(listWebhooks, {}).data?.data ?? []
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
    ...webhooks
      .filter(({ health }) => health === 'failing' || health === 'disabled')
      .map((webhook) => ({
        to: `/admin/webhooks/${webhook.id}`,
        name: webhook.description ?? new URL(webhook.url).host,
        kind: t('overview.webhook.kind'),
        simulated: false,
        status: (
          <Badge tone={webhook.health === 'failing' ? 'warning' : 'danger'} dot>
            {t(`overview.webhook.${webhook.health}`)}
          </Badge>
        ),
        reason: webhook.disabled_reason ?? webhook.last_attempt?.error,
      })),
  ]
  if (rows.length === 0) return null
  const unlisted = unlistedIn(overview)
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
      {unlisted.length > 0 && (
        <Inline gap={16}>
          {unlisted.map(({ to, status, count }) => (
            <TextLink key={to} to={to}>
              {status
                ? t('overview.moreServers', { count, status: t(`ui:server.condition.${status}`) })
                : t('overview.moreNodes', { count })}
            </TextLink>
          ))}
        </Inline>
      )}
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
