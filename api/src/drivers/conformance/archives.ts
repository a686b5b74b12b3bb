import { randomUUID } from 'node:crypto'
import type { ArchiveRef, BackupOptions } from '../backups.ts'
import { hasFault, type MachineRef } from '../driver.ts'
import type { Bench } from './bench.ts'
import { NotRun } from './check.ts'
import { gaveUpOn, lookFor } from './waiting.ts'

/** What every node can do. */
export const PLAIN: BackupOptions = { mode: 'snapshot', compression: 'none' }

export function backupStorageOf({ rig }: Bench): string {
  const [storage] = rig.backupStorages
  if (!storage) throw new NotRun('It needs a storage for backups.')
  return storage
}

/** Names a backup that is yet to be made, and sees to its removal. */
export function newArchive(
  bench: Bench,
  { marker }: MachineRef,
  storage = backupStorageOf(bench),
): ArchiveRef {
  const archive = { id: randomUUID(), storage, marker }
  bench.leftovers.add(`backup ${archive.id} of VM ${marker.vmid} on ${storage}`, () =>
    removeArchive(bench, archive),
  )
  return archive
}

export async function backedUp(
  bench: Bench,
  machine: MachineRef,
  { storage, ...options }: Partial<BackupOptions> & { storage?: string } = {},
): Promise<ArchiveRef> {
  const archive = newArchive(bench, machine, storage)
  const starting = bench.driver.backups.start(machine, archive, { ...PLAIN, ...options })
  await bench.tasks.finish('backup', starting)
  return archive
}

export async function removeArchive({ driver, rig }: Bench, archive: ArchiveRef): Promise<void> {
  const attempt = (): Promise<boolean> =>
    driver.backups.remove(archive).then(
      () => true,
      (error: unknown) => {
        if (hasFault(error, 'busy')) return false
        throw error
      },
    )
  if (await lookFor(attempt, rig.patience.taskMs)) return
  throw gaveUpOn("the backup's removal", rig.patience.taskMs)
}
