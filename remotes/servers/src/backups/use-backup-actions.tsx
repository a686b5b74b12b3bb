import { type Backup, deleteBackup, type Server, updateBackup } from '@berth/contracts'
import { useApiMutation } from '@berth/sdk'
import { isBackingUp, toastFailure } from '@berth/ui'
import { confirm, type MenuItem, toast } from '@berth/ui/core'
import { ArchiveRestore, Lock, LockOpen, Trash2 } from 'lucide'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { RestoreDialog } from './restore-dialog.tsx'
import { useReadOnlyReason } from '../server/use-read-only-reason.ts'

interface BackupActions {
  menuFor: (backup: Backup) => MenuItem[]
  /** For the page to render. */
  dialog: ReactNode
}

export function useBackupActions(server: Server): BackupActions {
  const { t } = useTranslation('servers')
  const readOnly = useReadOnlyReason()
  const update = useApiMutation(updateBackup)
  const remove = useApiMutation(deleteBackup)
  const [restoring, setRestoring] = useState<{ backup: Backup; open: boolean }>()
  const paramsOf = ({ uuid }: Backup): { server: string; backup: string } => ({
    server: server.id,
    backup: uuid,
  })
  const because = (obstacle: string | false | undefined): string | undefined =>
    obstacle ? t(`backups.blocked.${obstacle}`) : undefined

  async function toggleLock(backup: Backup): Promise<void> {
    const verb = backup.is_locked ? 'unlock' : 'lock'
    const { name } = backup
    try {
      await update.mutateAsync({ params: paramsOf(backup), body: { is_locked: !backup.is_locked } })
      toast.success(t(`backups.${verb}.done`, { name }))
    } catch (error) {
      toastFailure(error, t(`backups.${verb}.failed`, { name }))
    }
  }

  async function askToDelete(backup: Backup): Promise<void> {
    const isDone = await confirm({
      title: t('backups.delete.title', { name: backup.name }),
      message: t(
        backup.state === 'failed' ? 'backups.delete.failedMessage' : 'backups.delete.message',
      ),
      verb: t('backups.delete.submit'),
      action: () => remove.mutateAsync({ params: paramsOf(backup) }),
    })
    if (isDone) toast.success(t('backups.delete.done', { name: backup.name }))
  }

  function menuFor(backup: Backup): MenuItem[] {
    const { state, is_locked } = backup
    const unfinished = state === 'running' && 'running'
    return [
      {
        label: t('backups.restore.verb'),
        icon: ArchiveRestore,
        disabledReason:
          readOnly ?? because(state === 'succeeded' ? isBackingUp(server) && 'backingUp' : state),
        onSelect: () => setRestoring({ backup, open: true }),
      },
      state !== 'failed' && {
        label: t(is_locked ? 'backups.unlock.verb' : 'backups.lock.verb'),
        icon: is_locked ? LockOpen : Lock,
        disabledReason: because(unfinished),
        onSelect: () => toggleLock(backup),
      },
      'separator',
      {
        label: t('backups.delete.verb'),
        icon: Trash2,
        danger: true,
        disabledReason: because(unfinished || (is_locked && state === 'succeeded' && 'locked')),
        onSelect: () => askToDelete(backup),
      },
    ]
  }

  const dialog = restoring && (
    <RestoreDialog
      server={server}
      backup={restoring.backup}
      open={restoring.open}
      onClose={() => setRestoring({ ...restoring, open: false })}
    />
  )
  return { menuFor, dialog }
}
