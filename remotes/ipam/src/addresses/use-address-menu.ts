import { type Address, deleteAddress, reserveAddress, updateAddress } from '@berth/contracts'
import { useApiMutation } from '@berth/sdk'
import { confirm, type MenuAction, type MenuItem, toast } from '@berth/ui/core'
import { Link, Lock, LockOpen, NotebookPen, Pencil, Trash2, Undo2, Unlink } from 'lucide'
import { useTranslation } from 'react-i18next'
import { type DialogKind, paramsOf } from './entry-dialog.ts'

type Question = 'release' | 'giveBack' | 'free' | 'delete'

export function useAddressMenu(
  openDialog: (kind: DialogKind, entry: Address) => void,
): (entry: Address) => MenuItem[] {
  const { t } = useTranslation('ipam')
  const update = useApiMutation(updateAddress)
  const reservation = useApiMutation(reserveAddress)
  const deletion = useApiMutation(deleteAddress)

  return (entry) => {
    const { state } = entry
    const params = paramsOf(entry)
    const server = (entry.server ?? entry.former_server)?.data
    const words = {
      address: entry.address,
      pool: entry.address_pool_name,
      note: entry.reserved_note,
      server: server?.name,
    }
    const inUse = state === 'assigned' || state === 'releasing'
    const whyNot = t(`address.whyNot.${state}`, { defaultValue: '' })

    function confirmed(question: Question, action: () => Promise<unknown>): MenuAction {
      async function ask(): Promise<void> {
        const done = await confirm({
          title: t(`ask.${question}.title`, words),
          message: t(`ask.${question}.message`, words),
          verb: t(`ask.${question}.verb`),
          danger: question === 'release' || question === 'delete',
          action,
        })
        if (done) toast.success(t(`ask.${question}.done`, words))
      }
      return { label: t(`ask.${question}.item`, words), onSelect: () => void ask() }
    }
    const giveTo = (server_id: number | null) => () =>
      update.mutateAsync({ params, body: { server_id } })

    return [
      !inUse && {
        label: t('assign.item'),
        icon: Link,
        disabledReason: whyNot,
        onSelect: () => openDialog('assign', entry),
      },
      state === 'assigned' && { ...confirmed('release', giveTo(null)), icon: Unlink },
      state === 'releasing' &&
        server && { ...confirmed('giveBack', giveTo(server.id)), icon: Undo2 },
      {
        label: t('address.edit'),
        icon: Pencil,
        disabledReason: state === 'releasing' ? whyNot : undefined,
        onSelect: () => openDialog('edit', entry),
      },
      !inUse && {
        label: t(state === 'reserved' ? 'address.editNote' : 'address.reserve'),
        icon: state === 'reserved' ? NotebookPen : Lock,
        onSelect: () => openDialog('reserve', entry),
      },
      // Confirmed, because a forgotten server's VM may still be using a reserved address.
      state === 'reserved' && {
        ...confirmed('free', () => reservation.mutateAsync({ params, body: { note: null } })),
        icon: LockOpen,
      },
      'separator',
      {
        ...confirmed('delete', () => deletion.mutateAsync({ params })),
        icon: Trash2,
        danger: true,
        disabledReason: inUse ? whyNot : undefined,
      },
    ]
  }
}
