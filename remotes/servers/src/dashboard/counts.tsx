import type { ServerCounts } from '@berth/contracts'
import { formatNumber, Grid, Stat } from '@berth/ui'
import { Activity, Power, Server, TriangleAlert } from 'lucide'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'

export function Counts({ counts }: { counts: ServerCounts }): ReactNode {
  const { t } = useTranslation('servers')
  const { total, running, stopped, busy, attention } = counts
  return (
    <Grid min={160}>
      <Stat
        label={t('dashboard.total')}
        icon={Server}
        to="/servers"
        value={formatNumber(total)}
        hint={busy > 0 && t('dashboard.busy', { count: busy })}
      />
      <Stat
        label={t('dashboard.running')}
        icon={Activity}
        to="/servers?state=running"
        tone={running > 0 ? 'success' : undefined}
        value={formatNumber(running)}
      />
      <Stat
        label={t('dashboard.stopped')}
        icon={Power}
        to="/servers?state=stopped"
        value={formatNumber(stopped)}
      />
      <Stat
        label={t('dashboard.attention')}
        icon={TriangleAlert}
        to="/servers?state=attention"
        tone={attention > 0 ? 'danger' : undefined}
        value={formatNumber(attention)}
      />
    </Grid>
  )
}
