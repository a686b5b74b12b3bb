import { DriverError, type MachineRef, type Marker, type TaskId } from './driver.ts'

/** Names one backup's archive. Its marker and id are kept with it, and nothing else identifies it. */
export interface ArchiveRef {
  id: string
  storage: string
  /** The VM's, when the backup was made. */
  marker: Marker
}

export interface Archive {
  bytes: number | null
  isProtected: boolean
}

export interface BackupOptions {
  mode: 'snapshot' | 'suspend' | 'stop'
  compression: 'none' | 'lzo' | 'gzip' | 'zstd'
}

export interface BackupDriver {
  /** Null when the archive is already there. */
  start(machine: MachineRef, archive: ArchiveRef, options: BackupOptions): Promise<TaskId | null>
  /** Null until the backup has finished, and once its archive is gone. */
  find(archive: ArchiveRef): Promise<Archive | null>
  /** Shields the archive from the host's own pruning, as far as the host allows. */
  protect(archive: ArchiveRef, isProtected: boolean): Promise<void>
  /** A protected archive too. It needs no VM, and fails as `busy` while the removal is under way. */
  remove(archive: ArchiveRef): Promise<void>
  /**
   * Overwrites a stopped VM. It keeps its marker, adapters and addresses, and no longer starts with
   * its host. Every other setting, the firewall included, may go back to what the archive holds.
   */
  restore(machine: MachineRef, archive: ArchiveRef): Promise<TaskId>
  /** The volumes that a backup of the VM would hold. Opaque, and safe to store. */
  volumes(machine: MachineRef): Promise<string[]>
  /** Destroys those of the volumes that a restore replaced, where the host only set them aside. */
  dropReplaced(machine: MachineRef, volumes: readonly string[]): Promise<void>
}

/** The node has begun to remove an archive, and goes on with it whether or not anyone waits. */
export class RemovalUnderWay extends DriverError {
  constructor(archive: string) {
    super('busy', `${archive} is still being removed.`)
  }
}
