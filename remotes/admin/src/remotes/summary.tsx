import type { RemotesOverview } from '@berth/contracts'
import { formatNumber, Grid, Stat } from '@berth/ui'
import { Blocks, Bug, Eye, Layers } from 'lucide'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'

export function Summary({
  overview: { environment, remotes },
}: {
  overview: RemotesOverview
}): ReactNode {
  const { t } = useTranslation('admin', { keyPrefix: 'remotes.summary' })
  const served = remotes.filter(({ version }) => version !== null)
  const refused = served.filter(({ problems }) => problems.length > 0).length
  const pinned = served.filter(({ source }) => source === 'pinned').length
  const reports = served.reduce((sum, remote) => sum + remote.reports, 0)
  const previews = environment?.previews ? 'previewsOn' : 'previewsOff'
  return (
    <Grid min={160}>
      <Stat
        label={t('environment')}
        icon={Layers}
        value={<span style={{ overflowWrap: 'anywhere' }}>{environment?.name ?? t('none')}</span>}
        hint={environment ? t('revision', { revision: environment.revision }) : t('noneHint')}
      />
      <Stat
        label={t('serving')}
        icon={Blocks}
        tone={refused > 0 ? 'danger' : undefined}
        value={t('share', { part: served.length - refused, whole: served.length })}
        hint={refused > 0 ? t('refused', { count: refused }) : t('pinned', { count: pinned })}
      />
      <Stat
        label={t('errors')}
        icon={Bug}
        tone={reports > 0 ? 'warning' : undefined}
        value={formatNumber(reports)}
        hint={t('errorsHint')}
      />
      <Stat label={t('previews')} icon={Eye} value={t(previews)} hint={t(`${previews}Hint`)} />
    </Grid>
  )
}
