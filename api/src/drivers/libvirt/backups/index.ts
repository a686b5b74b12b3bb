import type { BackupDriver } from '../../backups.ts'
import { ownDisksOf } from '../devices.ts'
import { findDomain } from '../domains.ts'
import type { Host } from '../host.ts'
import { archiveAt, possibleFolder, protect, removeArchive } from './archives.ts'
import { backUp } from './backup.ts'
import { restore } from './restore.ts'

export function backupDriver(host: Host): BackupDriver {
  return {
    start: (machine, archive, options) => backUp(host, machine, archive, options),
    async find(archive) {
      const folder = await possibleFolder(host, archive)
      return folder === null ? null : archiveAt(host, folder)
    },
    async protect(archive, isProtected) {
      const folder = await possibleFolder(host, archive)
      if (folder !== null) await protect(host, folder, isProtected)
    },
    async remove(archive) {
      const folder = await possibleFolder(host, archive)
      if (folder !== null) await removeArchive(host, folder)
    },
    restore: (machine, archive) => restore(host, machine, archive),
    async volumes({ vmid }) {
      const domain = await findDomain(host, vmid)
      return domain ? ownDisksOf(domain.saved).map(({ id, file }) => file ?? id) : []
    },
    // A restore sets nothing aside: its own task removes the files that it replaces.
    dropReplaced: () => Promise.resolve(),
  }
}
