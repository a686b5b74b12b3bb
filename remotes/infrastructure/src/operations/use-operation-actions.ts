import {
  type AdminOperation,
  cancelOperation,
  type Operation,
  retryOperation,
} from '@berth/contracts'
import { useApiMutation } from '@berth/sdk'
import { confirm, type MenuAction, toast } from '@berth/ui/core'
import { CircleStop, RotateCw } from 'lucide'
import { useTranslation } from 'react-i18next'
import { useOperationName } from './use-operation-name.ts'

/** Repeating one of these overwrites or removes a disk, as the first request did. */
const DESTROYS_DATA: readonly string[] = ['delete', 'restore', 'rollback']

/** A server's own `operation` will do. Without `retry_obstacle`, it is for the API to refuse. */
export type Actionable = Operation &
  Partial<Pick<AdminOperation, 'subject' | 'retry_obstacle'>> & { server: { name: string } }

type Action = (operation: Actionable) => MenuAction

/** `onRetried` gets the new operation. */
export function useOperationActions(onRetried?: (next: AdminOperation) => unknown): {
  cancel: Action
  retry: Action
} {
  const { t } = useTranslation('infrastructure', { keyPrefix: 'operations' })
  const nameOf = useOperationName()
  const cancelling = useApiMutation(cancelOperation)
  const retrying = useApiMutation(retryOperation)

  function wordsFor(how: 'cancel' | 'retry', operation: Actionable): Words {
    const names = { operation: nameOf(operation), server: operation.server.name }
    const obstacle = operation[`${how}_obstacle`]
    return {
      verb: t(`${how}.verb`),
      title: t(`${how}.title`, names),
      message: t([`${how}.message.${operation.kind}`, `${how}.message.other`]),
      accepted: t(`${how}.accepted`, names),
      disabledReason: obstacle ? t([`obstacles.${obstacle}`, 'obstacles.other']) : undefined,
    }
  }

  return {
    cancel(operation) {
      const { accepted, disabledReason, ...question } = wordsFor('cancel', operation)
      async function action(): Promise<void> {
        await cancelling.mutateAsync({ params: { operation: operation.id } })
        toast.info(accepted)
      }
      const onSelect = (): unknown =>
        confirm({ ...question, cancelLabel: t('cancel.keep'), action })
      return { label: question.verb, icon: CircleStop, disabledReason, onSelect }
    },

    retry(operation) {
      const { accepted, disabledReason, ...question } = wordsFor('retry', operation)
      const danger = DESTROYS_DATA.includes(operation.kind)
      const typedName = danger ? operation.server.name : undefined
      async function action(): Promise<void> {
        const { data } = await retrying.mutateAsync({ params: { operation: operation.id } })
        toast.success(accepted)
        await onRetried?.(data)
      }
      const onSelect = (): unknown => confirm({ ...question, danger, typedName, action })
      return { label: question.verb, icon: RotateCw, disabledReason, onSelect }
    },
  }
}

interface Words {
  verb: string
  title: string
  message: string
  accepted: string
  disabledReason: string | undefined
}
