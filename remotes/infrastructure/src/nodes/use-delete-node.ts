import { deleteNode, type Node } from '@berth/contracts'
import { useApiMutation } from '@berth/sdk'
import { confirm, toast } from '@berth/ui/core'
import { useTranslation } from 'react-i18next'

/** The function asks first, and resolves to true once the node is gone. */
export function useDeleteNode(): (node: Node) => Promise<boolean> {
  const { t } = useTranslation('infrastructure')
  const remove = useApiMutation(deleteNode)
  return ({ id, name, via }) =>
    confirm({
      title: t('deleteTitle', { name }),
      message: t('nodes.delete.message', { context: via ?? undefined }),
      verb: t('nodes.delete.verb'),
      async action() {
        await remove.mutateAsync({ params: { node: id } })
        toast.success(t('deleted', { name }))
      },
    })
}
