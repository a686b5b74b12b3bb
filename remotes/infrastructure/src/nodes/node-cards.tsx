import type { Node } from '@berth/contracts'
import { Card, Copyable, formatBytes, formatPercent, Mono, Properties } from '@berth/ui'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { CopyableId } from '../copyable-id.tsx'
import { AllocationMeter } from './allocation-meter.tsx'
import { type Capacity, freeOn } from './capacity.ts'
import { Fingerprint } from './fingerprint.tsx'

export function AllocationCard({ node, of }: { node: Node; of: Capacity }): ReactNode {
  const { t } = useTranslation('infrastructure')
  const overallocation = node[`${of}_overallocate`] / 100
  return (
    <Card title={t(`nodes.allocated.${of}`)}>
      <AllocationMeter node={node} of={of} />
      <Properties
        items={[
          { label: t('nodes.free'), value: formatBytes(freeOn(node, of)) },
          { label: t('nodes.physical'), value: formatBytes(node[of]) },
          {
            label: t('nodes.overallocation'),
            value: overallocation > 0 ? formatPercent(overallocation) : t('none'),
          },
        ]}
      />
    </Card>
  )
}

export function ConnectionCard({ node }: { node: Node }): ReactNode {
  const { t } = useTranslation('infrastructure')
  const { via, ssh_user: user, ssh_host_key: hostKey, tls_fingerprint: pin } = node
  const trust = node.verify_tls ? 'verified' : pin ? 'pinned' : 'unpinned'
  return (
    <Card title={t('nodes.connection')}>
      <Properties
        items={[
          { label: t('nodes.id'), value: <CopyableId id={node.id} name={node.name} /> },
          via && { label: t('nodes.via.label'), value: t(`nodes.via.${via}`, via) },
          via !== 'local' && { label: t('nodes.fqdn'), value: <Copyable text={node.fqdn} /> },
          via !== 'local' && { label: t('nodes.port'), value: <Mono>{node.port}</Mono> },
          !via && { label: t('nodes.tokenId'), value: <Copyable text={node.token_id} /> },
          !via && { label: t('nodes.certificate'), value: t(`nodes.trust.${trust}`) },
          pin !== null && { label: t('nodes.fingerprint'), value: <Fingerprint value={pin} /> },
          user ? { label: t('nodes.ssh.user'), value: <Mono>{user}</Mono> } : null,
          hostKey
            ? { label: t('nodes.ssh.hostKey'), value: <Fingerprint value={hostKey} /> }
            : null,
        ]}
      />
    </Card>
  )
}

export function HypervisorCard({ node }: { node: Node }): ReactNode {
  const { t } = useTranslation('infrastructure')
  return (
    <Card title={t('nodes.hypervisor', { context: node.driver })}>
      <Properties
        items={[
          { label: t('nodes.version'), value: node.health.version },
          !node.via && { label: t('nodes.cluster'), value: <Mono>{node.cluster}</Mono> },
          { label: t('nodes.vmStorage'), value: <Mono>{node.vm_storage}</Mono> },
          { label: t('nodes.backupStorage'), value: <Mono>{node.backup_storage}</Mono> },
          { label: t('nodes.isoStorage'), value: <Mono>{node.iso_storage}</Mono> },
          { label: t('nodes.bridge'), value: <Mono>{node.network}</Mono> },
        ]}
      />
    </Card>
  )
}
