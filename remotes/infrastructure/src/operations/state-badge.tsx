import type { AdminOperation } from '@berth/contracts'
import { Badge } from '@berth/ui'
import type { Tone } from '@berth/ui/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'

const TONES: Partial<Record<string, Tone>> = {
  running: 'info',
  cancelling: 'warning',
  undoing: 'warning',
  succeeded: 'success',
  failed: 'danger',
}

export function OperationBadge({ operation }: { operation: AdminOperation }): ReactNode {
  const { t } = useTranslation('infrastructure')
  const state = operation.cancel_obstacle === 'cancelling' ? 'cancelling' : operation.state
  return (
    <Badge tone={TONES[state] ?? 'neutral'} busy={operation.finished_at === null} dot>
      {t(`operations.states.${state}`, state)}
    </Badge>
  )
}
