import type { AdminOperation } from '@berth/contracts'
import { ActionButton } from '@berth/ui'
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
  return (
    <ActionButton
      action={(isRunning ? cancel : retry)(operation)}
      variant={isRunning ? 'secondary' : 'primary'}
    />
  )
}
