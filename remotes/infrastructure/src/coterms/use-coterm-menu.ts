import { type Coterm, deleteCoterm, resetCotermToken, type RevealedCoterm } from '@berth/contracts'
import { useApiMutation } from '@berth/sdk'
import type { PanelRoutes } from '@berth/ui'
import { confirm, type MenuItem } from '@berth/ui/core'
import { KeyRound, Pencil, Trash2 } from 'lucide'
import { useTranslation } from 'react-i18next'
import { useConfirmDeletion } from '../use-confirm-deletion.ts'

interface Options {
  panels: PanelRoutes
  onToken: (coterm: RevealedCoterm) => void
  onDeleted: (id: number) => void
}

export function useCotermMenu({
  panels,
  onToken,
  onDeleted,
}: Options): (coterm: Coterm) => MenuItem[] {
  const { t } = useTranslation('infrastructure')
  const confirmDeletion = useConfirmDeletion()
  const reset = useApiMutation(resetCotermToken)
  const remove = useApiMutation(deleteCoterm)

  const askToReset = ({ id, name }: Coterm): Promise<boolean> =>
    confirm({
      title: t('coterms.regenerate.title', { name }),
      message: t('coterms.regenerate.message'),
      verb: t('coterms.regenerate.verb'),
      action: async () => onToken((await reset.mutateAsync({ params: { coterm: id } })).data),
    })

  const askToDelete = ({ id, name }: Coterm): Promise<boolean> =>
    confirmDeletion({
      name,
      message: t('coterms.delete.message'),
      verb: t('coterms.delete.verb'),
      async action() {
        await remove.mutateAsync({ params: { coterm: id } })
        onDeleted(id)
      },
    })

  return (coterm) => [
    { label: t('edit'), icon: Pencil, to: panels.to(coterm.id) },
    { label: t('coterms.regenerate.verb'), icon: KeyRound, onSelect: () => askToReset(coterm) },
    {
      label: t('delete'),
      icon: Trash2,
      danger: true,
      disabledReason: coterm.nodes_count > 0 ? t('coterms.delete.inUse') : undefined,
      onSelect: () => askToDelete(coterm),
    },
  ]
}
