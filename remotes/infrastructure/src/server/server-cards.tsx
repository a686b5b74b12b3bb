import { type AdminServer, getNode, getUser, whyNot } from '@berth/contracts'
import { useApiQuery } from '@berth/sdk'
import {
  Card,
  Copyable,
  formatBytes,
  formatNumber,
  Inline,
  Mono,
  Muted,
  Properties,
  Skeleton,
  Stack,
  TextLink,
  Time,
} from '@berth/ui'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { ServerPlan } from '../plans/server-plan.tsx'

type Props = { server: AdminServer }

export function SummaryCard({ server }: Props): ReactNode {
  const { t } = useTranslation('infrastructure')
  const owner = useApiQuery(getUser, { params: { user: server.user_id } })
  const node = useApiQuery(getNode, { params: { node: server.node_id } })
  return (
    <Card title={t('servers.summary')}>
      <Properties
        items={[
          {
            label: t('fields.owner'),
            value: owner.isLoading ? (
              <Skeleton width={120} />
            ) : (
              <Inline>
                <TextLink to={`/admin/users/${server.user_id}`}>
                  {owner.data?.data.name ?? t('fields.owner')}
                </TextLink>
                {owner.data && <Muted>{owner.data.data.email}</Muted>}
              </Inline>
            ),
          },
          {
            label: t('fields.node'),
            value: node.isLoading ? (
              <Skeleton width={120} />
            ) : (
              <Inline>
                <TextLink to={`/admin/nodes/${server.node_id}`}>
                  {node.data?.data.name ?? t('fields.node')}
                </TextLink>
                <Muted>{server.location.short_code}</Muted>
              </Inline>
            ),
          },
          { label: t('fields.hostname'), value: <Copyable text={server.hostname} /> },
          { label: t('fields.vmid'), value: <Copyable text={String(server.vmid)} /> },
          { label: t('fields.uuid'), value: <Copyable text={server.uuid} /> },
          { label: t('fields.template'), value: server.image?.name },
          { label: t('fields.created'), value: <Time value={server.created_at} absolute /> },
        ]}
      />
    </Card>
  )
}

export function ResourcesCard({ server }: Props): ReactNode {
  const { t } = useTranslation('infrastructure')
  const { plan, limits, usages } = server
  const limit = (value: number | null, format: (value: number) => string): string =>
    value === null ? t('unlimited') : format(value)
  return (
    <Card title={t('servers.resources')}>
      <Properties
        items={[
          { label: t('fields.plan'), value: plan && <ServerPlan plan={plan} /> },
          { label: t('fields.cpu'), value: t('servers.vcpus', { count: limits.cpu }) },
          { label: t('fields.memory'), value: formatBytes(limits.memory) },
          { label: t('fields.disk'), value: formatBytes(limits.disk) },
          { label: t('servers.bandwidthLimit'), value: limit(limits.bandwidth, formatBytes) },
          { label: t('server.hardware.used'), value: formatBytes(usages.bandwidth) },
          {
            label: t('server.portSpeed'),
            value:
              whyNot(server, 'speed_limit') ??
              limit(
                limits.port_speed,
                (speed) => `${formatNumber(speed)} ${t('server.speedUnit')}`,
              ),
          },
          { label: t('servers.backupLimit'), value: limit(limits.backups, formatNumber) },
          { label: t('servers.snapshotLimit'), value: limit(limits.snapshots, formatNumber) },
        ]}
      />
    </Card>
  )
}

export function AddressesCard({ server: { limits } }: Props): ReactNode {
  const { t } = useTranslation('infrastructure')
  const families = (['ipv4', 'ipv6'] as const).map((family) => ({
    label: t(`fields.${family}`),
    value:
      limits.addresses[family].length === 0 ? null : (
        <Stack gap={8}>
          {limits.addresses[family].map(({ id, address, cidr, gateway, address_pool_id: pool }) => (
            <Stack key={id} gap={0}>
              <Copyable text={address}>{`${address}/${cidr}`}</Copyable>
              <Muted>
                {t('servers.gateway')} <Mono>{gateway}</Mono> ·{' '}
                <TextLink to={`/admin/ipam/${pool}/addresses?q=${encodeURIComponent(address)}`}>
                  {t('servers.inPool')}
                </TextLink>
              </Muted>
            </Stack>
          ))}
        </Stack>
      ),
  }))
  const mac = limits.mac_address && <Copyable text={limits.mac_address} />
  return (
    <Card title={t('servers.addresses')}>
      <Properties items={[...families, { label: t('fields.mac'), value: mac }]} />
    </Card>
  )
}
