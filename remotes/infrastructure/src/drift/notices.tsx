import { type AdminServer, listFindings } from '@berth/contracts'
import { useApiQuery } from '@berth/sdk'
import { Alert } from '@berth/ui/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { FindingText, toneOf } from './finding-text.tsx'

/** A server's own findings, also those that were taken off the overview. */
export function DriftNotices({ server }: { server: AdminServer }): ReactNode {
  const { t } = useTranslation('infrastructure', { keyPrefix: 'drift' })
  const reply = useApiQuery(listFindings, { query: { 'filter[server]': server.uuid } }).data
  return reply?.data.map((finding) => (
    <Alert
      key={finding.id}
      tone={finding.dismissed_by === null ? toneOf(finding) : 'neutral'}
      title={t([`kinds.${finding.kind}.title`, 'kinds.other.title'])}
    >
      <FindingText finding={finding} />
    </Alert>
  ))
}
