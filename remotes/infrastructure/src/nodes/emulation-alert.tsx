import { type Node, whyNot } from '@berth/contracts'
import { Alert } from '@berth/ui/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'

/** Nothing where servers run at the processor's own speed. */
export function EmulationAlert({ node }: { node: Node | undefined }): ReactNode {
  const { t } = useTranslation('infrastructure')
  const reason = node && whyNot(node, 'acceleration')
  if (!reason) return null
  return (
    <Alert tone="warning" title={t('nodes.limitations.emulated', { name: node.name })}>
      {reason}
    </Alert>
  )
}
