import type { Overview } from '@berth/contracts'
import { formatNumber, Stat } from '@berth/ui'
import { css } from 'goober'
import { HardDrive, ListChecks, Network, Server, Users } from 'lucide'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'

/** Not a grid, in which the fifth would leave a gap beside it. */
const tiles = css`
  display: flex;
  flex-wrap: wrap;
  gap: 16px;
  & > * { flex: 1 1 160px; }
`

export function Totals({ totals }: Pick<Overview, 'totals'>): ReactNode {
  const { t } = useTranslation('infrastructure')
  return (
    <div className={tiles}>
      <Stat
        label={t('servers.title')}
        icon={Server}
        to="/admin/servers"
        value={formatNumber(totals.servers)}
        hint={t('overview.running', { count: totals.servers_running })}
      />
      <Stat
        label={t('nodes.title')}
        icon={HardDrive}
        to="/admin/nodes"
        value={formatNumber(totals.nodes)}
        hint={t('overview.offline', { count: totals.nodes_offline })}
      />
      <Stat
        label={t('overview.operations')}
        icon={ListChecks}
        to="/admin/operations"
        value={formatNumber(totals.operations_running)}
        hint={t('overview.failedLately', { count: totals.operations_failed })}
      />
      <Stat
        label={t('overview.freeAddresses')}
        icon={Network}
        to="/admin/ipam"
        value={formatNumber(totals.addresses_free)}
        hint={t('overview.ofAddresses', { count: totals.addresses })}
      />
      <Stat
        label={t('overview.users')}
        icon={Users}
        to="/admin/users"
        value={formatNumber(totals.users)}
        hint={t('overview.usersHint')}
      />
    </div>
  )
}
