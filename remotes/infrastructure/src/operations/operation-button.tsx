import type { AdminOperation } from '@berth/contracts'
import { Button } from '@berth/ui/core'
import type { ReactNode } from 'react'
import { type Actionable, useOperationActions } from './use-operation-actions.ts'

interface Props {
  operation: Actionable
  onRetried?: (next: AdminOperation) => unknown
}

/** Cancel while it runs, and Retry after a failure. One button, so that it keeps the focus. */
export function OperationButton({ operation, onRetried }: Props): ReactNode {
  const { cancel, retry } = useOperationActions(onRetried)
  const isRunning = operation.finished_at === null
  if (!isRunning && operation.failure === null) return null
  const { label, icon, disabledReason, onSelect } = (isRunning ? cancel : retry)(operation)
  return (
    <Button
      variant={isRunning ? 'secondary' : 'primary'}
      icon={icon}
      disabledReason={disabledReason}
      onClick={onSelect}
    >
      {label}
    </Button>
  )
}
