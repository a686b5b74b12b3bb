import type { ServedRemote } from '@berth/contracts'
import { Badge } from '@berth/ui'
import type { Tone } from '@berth/ui/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'

export function SourceBadge({ remote: { source } }: { remote: ServedRemote }): ReactNode {
  const { t } = useTranslation('admin', { keyPrefix: 'remotes.sources' })
  if (source === null) return null
  return <Badge tone={source === 'pinned' ? 'accent' : 'neutral'}>{t(source, source)}</Badge>
}

export function StatusBadge({ remote }: { remote: ServedRemote }): ReactNode {
  const { t } = useTranslation('admin', { keyPrefix: 'remotes.statuses' })
  const [status, tone] = statusOf(remote)
  return (
    <Badge tone={tone} dot>
      {t(status, { count: remote.reports })}
    </Badge>
  )
}

function statusOf({ version, problems, reports }: ServedRemote): [status: string, tone: Tone] {
  if (version === null) return ['unserved', 'neutral']
  if (problems.length > 0) return ['refused', 'danger']
  return reports > 0 ? ['failing', 'warning'] : ['serving', 'success']
}
