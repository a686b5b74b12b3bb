import type { Node } from '@berth/contracts'
import { type Column, Copyable, formatNumber, Inline, NameCell, SimulatedBadge } from '@berth/ui'
import { useTranslation } from 'react-i18next'
import { MaintenanceBadge } from '../moves/maintenance-badge.tsx'
import { AllocationMeter } from './allocation-meter.tsx'
import { HealthBadge } from './health-badge.tsx'

type Name = 'name' | 'status' | 'fqdn' | 'memory' | 'disk' | 'servers'

export function useNodeColumns(): Record<Name, Column<Node>> {
  const { t } = useTranslation('infrastructure')
  return {
    name: {
      header: t('fields.name'),
      sort: 'name',
      cell: (node) => (
        <NameCell
          to={`/admin/nodes/${node.id}`}
          name={node.name}
          detail={
            node.cluster_name
              ? t('nodes.members.inList', {
                  location: node.location_short_code,
                  name: node.cluster_name,
                })
              : node.location_short_code
          }
          badge={node.simulated && <SimulatedBadge />}
        />
      ),
    },
    status: {
      header: t('fields.status'),
      cell: (node) => (
        <Inline>
          <HealthBadge node={node} />
          <MaintenanceBadge node={node} />
        </Inline>
      ),
    },
    fqdn: {
      header: t('nodes.fqdn'),
      sort: 'fqdn',
      secondary: true,
      cell: (node) => <Copyable text={node.fqdn} />,
    },
    memory: {
      header: t('fields.memory'),
      sort: 'memory_share',
      secondary: true,
      cell: (node) => <AllocationMeter node={node} of="memory" />,
    },
    disk: {
      header: t('fields.disk'),
      sort: 'disk_share',
      secondary: true,
      cell: (node) => <AllocationMeter node={node} of="disk" />,
    },
    servers: {
      header: t('servers.title'),
      sort: 'servers_count',
      align: 'right',
      cell: (node) => formatNumber(node.servers_count),
    },
  }
}
