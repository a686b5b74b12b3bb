import { LARGEST_RANGE } from '@berth/contracts/ip'
import { Alert } from '@berth/ui/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { AddressDraft } from './draft.ts'
import { previewOf } from './preview.ts'

export function DraftPreview({ draft }: { draft: AddressDraft }): ReactNode {
  const { t } = useTranslation('ipam')
  const preview = previewOf(draft)
  if (!preview) return null
  if ('count' in preview) {
    return (
      <Alert tone="accent" title={t(`add.preview.${preview.kind}`, { count: preview.count })}>
        {t(preview.kind === 'count' ? 'add.preview.skipped' : 'add.preview.skippedSubnets', {
          count: preview.skipped,
        })}
      </Alert>
    )
  }
  return (
    <Alert tone={preview.kind === 'subnet' ? 'accent' : 'warning'}>
      {t(`add.preview.${preview.kind}`, { ...preview, most: LARGEST_RANGE })}
    </Alert>
  )
}
