import { type AdminServer, deleteServer, suspendServer, unsuspendServer } from '@berth/contracts'
import { useApiMutation } from '@berth/sdk'
import { confirm, type MenuAction, toast } from '@berth/ui/core'
import { Ban, CirclePlay, Eye, Trash2, Unlink } from 'lucide'
import { useTranslation } from 'react-i18next'

export interface ServerActions {
  clientView: MenuAction & { to: string }
  /** Suspends, or ends the suspension. */
  suspension: MenuAction
  destroy: MenuAction
  forget: MenuAction
}

interface Offer {
  actionsFor: (server: AdminServer) => ServerActions
  /** From the moment a removal is sent, unless it is refused. */
  removing: boolean
}

/** What an admin can do to a server, for its row and its page. `onRemoved` follows a deletion's start. */
export function useServerActions(onRemoved?: () => unknown): Offer {
  const { t } = useTranslation('infrastructure')
  const remove = useApiMutation(deleteServer)
  const suspensions = {
    suspend: useApiMutation(suspendServer),
    unsuspend: useApiMutation(unsuspendServer),
  }

  function suspension({ uuid, name, suspended }: AdminServer): MenuAction {
    const how = suspended ? 'unsuspend' : 'suspend'
    const verb = t(`servers.${how}.verb`)
    return {
      label: verb,
      icon: suspended ? CirclePlay : Ban,
      onSelect: () =>
        confirm({
          title: t(`servers.${how}.title`, { name }),
          message: t(`servers.${how}.message`),
          verb,
          danger: !suspended,
          async action() {
            await suspensions[how].mutateAsync({ params: { server: uuid } })
            toast.success(t(`servers.${how}.accepted`, { name }))
          },
        }),
    }
  }

  function removal(server: AdminServer, how: 'destroy' | 'forget'): MenuAction {
    const { uuid, name } = server
    const verb = t(`servers.${how}.verb`)
    const obstacle = obstacleToRemoval(server, how)
    return {
      label: verb,
      icon: how === 'destroy' ? Trash2 : Unlink,
      danger: true,
      disabledReason: obstacle && t(`servers.blocked.${obstacle}`),
      onSelect: () =>
        confirm({
          title: t(`servers.${how}.title`, { name }),
          message: t(`servers.${how}.message`),
          verb,
          typedName: name,
          async action() {
            await remove.mutateAsync({
              params: { server: uuid },
              body: { no_purge: how === 'forget' },
            })
            toast.success(t(`servers.${how}.accepted`, { name }))
            await onRemoved?.()
          },
        }),
    }
  }

  return {
    removing: remove.isPending || remove.isSuccess,
    actionsFor: (server) => ({
      clientView: {
        label: t('servers.clientView'),
        icon: Eye,
        to: `/servers/${server.uuid_short}`,
      },
      suspension: suspension(server),
      destroy: removal(server, 'destroy'),
      forget: removal(server, 'forget'),
    }),
  }
}

function obstacleToRemoval(
  { status, moving_to }: AdminServer,
  how: 'destroy' | 'forget',
): 'installing' | 'deleting' | 'moving' | undefined {
  if (status === 'installing') return status
  if (how === 'forget') return undefined
  if (status === 'deleting') return status
  return moving_to ? 'moving' : undefined
}
