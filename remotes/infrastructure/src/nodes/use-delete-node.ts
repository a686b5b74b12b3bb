import { deleteNode, type Node } from '@berth/contracts'
import { useApiMutation } from '@berth/sdk'
import { useTranslation } from 'react-i18next'
import { useConfirmDeletion } from '../use-confirm-deletion.ts'

/** The function asks first, and resolves to true once the node is gone. */
export function useDeleteNode(): (node: Node) => Promise<boolean> {
  const { t } = useTranslation('infrastructure')
  const confirmDeletion = useConfirmDeletion()
  const remove = useApiMutation(deleteNode)
  return ({ id, name, via }) =>
    confirmDeletion({
      name,
      message: t('nodes.delete.message', { context: via ?? undefined }),
      verb: t('nodes.delete.verb'),
      action: () => remove.mutateAsync({ params: { node: id } }),
    })
}
