/** Making archives. A node makes one at a time, and says why one failed only in the task's log. */
import * as v from 'valibot'
import { BACKUP_SERVER } from '../inventory.ts'
import { Flag, Vmid } from '../parameters.ts'
import { Refusal } from '../refusal.ts'
import { route } from '../router.ts'
import type { Simulation } from '../simulation.ts'
import type { Task } from '../state.ts'
import type { Worker } from '../task-runner.ts'
import { diskBytesOf } from '../usage.ts'
import { requireStorage } from './content.ts'

/** How a task ends when its process dies. Nothing is cleaned up then. */
const CRASHED = 'unexpected status'

const FORMATS: Partial<Record<string, { format: string; shareOfDisk: number }>> = {
  lzo: { format: 'vma.lzo', shareOfDisk: 0.06 },
  gzip: { format: 'vma.gz', shareOfDisk: 0.045 },
  zstd: { format: 'vma.zst', shareOfDisk: 0.04 },
}
const UNCOMPRESSED = { format: 'vma', shareOfDisk: 0.11 }

export const backupRoutes = [
  route(
    'POST /nodes/{node}/vzdump',
    {
      vmid: Vmid,
      storage: v.string(),
      mode: v.optional(v.picklist(['snapshot', 'suspend', 'stop']), 'snapshot'),
      compress: v.optional(v.picklist(['0', 'lzo', 'gzip', 'zstd']), '0'),
      remove: v.optional(Flag, '1'),
      'notes-template': v.optional(v.pipe(v.string(), v.maxLength(1024)), ''),
    },
    (simulation, { vmid, remove, ...options }) => {
      simulation.require(`/vms/${vmid}`, 'VM.Backup')
      if (requireStorage(simulation, options.storage).content !== 'backup') {
        throw new Refusal(`can't use storage '${options.storage}' for backups - wrong content type`)
      }
      if (simulation.findGuest(vmid)?.node !== simulation.name) return 'OK'
      const input = { ...options, prunes: String(remove) }
      const upid = simulation.tasks.start('vzdump', vmid, { input })
      beginNext(simulation)
      return upid
    },
  ),
]

export const backupWorker: Worker = {
  lifelikeMs: 8000,
  locksFile: false,
  isQueued: (simulation, task) => queueOf(simulation)[0] !== task,

  finish(simulation, task) {
    const { state, troubles } = simulation
    const { storage = '', compress = '', mode, prunes } = task.input
    unlock(simulation, task)
    const vm = simulation.unlockedVm(task.vmid)
    requireStorage(simulation, storage)
    if (troubles.backupStorage === 'full') {
      task.log.push('zstd: error 70 : Write error : No space left on device')
      throw new Refusal('vma_queue_write: write error - Broken pipe')
    }
    if (prunes === 'true') {
      state.archives = state.archives.filter((old) => old.vmid !== vm.vmid || old.isProtected)
    }
    const { format, shareOfDisk } = FORMATS[compress] ?? UNCOMPRESSED
    const isOnServer = storage === BACKUP_SERVER.storage
    state.archives.push({
      volid: freeVolumeId(simulation, task, format),
      vmid: vm.vmid,
      node: isOnServer ? undefined : simulation.name,
      format: isOnServer ? 'pbs-vm' : format,
      createdAt: task.startedAt,
      bytes: Math.round(diskBytesOf(vm.config) * (isOnServer ? 1 : shareOfDisk)),
      notes: task.input['notes-template'] ?? '',
      isProtected: false,
      config: { ...vm.config },
      files: { ...vm.files },
      firewall: structuredClone(vm.firewall),
    })
    if (mode === 'stop') vm.startedAt = task.endsAt
    beginNext(simulation, task)
  },

  cleanUpAfterFailure(simulation, task) {
    if (task.fate !== CRASHED) unlock(simulation, task)
    beginNext(simulation, task)
  },

  reportFailure(task, cause) {
    if (cause === CRASHED) return cause
    task.log.push(`ERROR: Backup of VM ${task.vmid} failed - ${cause}`)
    return 'job errors'
  },
}

function queueOf(simulation: Simulation): Task[] {
  return simulation.tasks.running().filter(({ type }) => type === 'vzdump')
}

/** A backup that waits its turn holds no lock on its VM. */
function beginNext(simulation: Simulation, ended?: Task): void {
  const task = queueOf(simulation).find((candidate) => candidate !== ended)
  const vm = task && simulation.findGuest(task.vmid)
  if (!vm || vm.config.lock) return
  vm.config.lock = 'backup'
  task.input.holdsLock = 'true'
  // More lines than the log gives unasked.
  task.log.push(...Array.from({ length: 60 }, (_, percent) => `INFO: ${percent}%`))
}

function unlock(simulation: Simulation, { vmid, input }: Task): void {
  if (input.holdsLock) delete simulation.findGuest(vmid)?.config.lock
  delete input.holdsLock
}

/** Names count in seconds, which a quick node passes more slowly than it makes backups. */
function freeVolumeId({ state }: Simulation, task: Task, format: string): string {
  const { storage = '' } = task.input
  for (let at = task.startedAt; ; at += 1000) {
    const time = new Date(at).toISOString().slice(0, 19)
    const volid =
      storage === BACKUP_SERVER.storage
        ? `${storage}:backup/vm/${task.vmid}/${time}Z`
        : `${storage}:backup/vzdump-qemu-${task.vmid}-${time.replace(/[-:]/g, '_').replace('T', '-')}.${format}`
    if (!state.archives.some((archive) => archive.volid === volid)) return volid
  }
}
