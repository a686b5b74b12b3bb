import { deleteSnapshot, rollBackToSnapshot, type Server, type Snapshot } from '@berth/contracts'
import { useApiMutation } from '@berth/sdk'
import { formatDateTime } from '@berth/ui'
import { confirm, type MenuItem } from '@berth/ui/core'
import { Trash2, Undo2 } from 'lucide'
import { useTranslation } from 'react-i18next'
import { obstacleOn } from './obstacles.ts'
import { useReadOnlyReason } from '../server/use-read-only-reason.ts'

export function useSnapshotMenu(server: Server): (snapshot: Snapshot) => MenuItem[] {
  const { t } = useTranslation('servers', { keyPrefix: 'snapshots' })
  const readOnly = useReadOnlyReason()
  const rollBack = useApiMutation(rollBackToSnapshot)
  const remove = useApiMutation(deleteSnapshot)
  const because = (obstacle: string | undefined): string | undefined =>
    obstacle && t(`blocked.${obstacle}`)

  return ({ uuid, name, state, created_at }) => {
    const params = { server: server.id, snapshot: uuid }
    return [
      {
        label: t('rollBack.verb'),
        icon: Undo2,
        disabledReason: readOnly ?? because(state === 'failed' ? 'failed' : obstacleOn(server)),
        onSelect: () =>
          confirm({
            title: t('rollBack.title', { name }),
            message: t('rollBack.message', {
              server: server.name,
              time: formatDateTime(created_at),
            }),
            verb: t('rollBack.verb'),
            typedName: server.name,
            action: () => rollBack.mutateAsync({ params }),
          }),
      },
      'separator',
      {
        label: t('delete.verb'),
        icon: Trash2,
        danger: true,
        disabledReason: because(obstacleOn(server)),
        onSelect: () =>
          confirm({
            title: t('delete.title', { name }),
            message: t('delete.message'),
            verb: t('delete.submit'),
            action: () => remove.mutateAsync({ params }),
          }),
      },
    ]
  }
}
