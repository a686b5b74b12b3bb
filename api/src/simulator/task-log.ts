import type { Simulation } from './simulation.ts'
import type { Task, TaskType } from './state.ts'

const OPENINGS: Partial<Record<TaskType, (task: Task) => string>> = {
  qmclone: ({ vmid }) => `create full clone of drive scsi0 (base-${vmid}-disk-0)`,
  qmrestore: ({ input }) => `restore vma archive: ${input.archive}`,
  qmigrate: ({ vmid, input }) => `starting migration of VM ${vmid} to node '${input.target}'`,
  qmsnapshot: () => "snapshotting 'drive-scsi0'",
  qmdestroy: ({ vmid }) => `Logical volume "vm-${vmid}-disk-0" is being removed.`,
}

/** As in Proxmox, the last line is the outcome, and a log with nothing in it yet has a stand-in. */
export function wholeLog(simulation: Simulation, task: Task): string[] {
  const opening = OPENINGS[task.type]?.(task)
  const lines = [...(opening ? [opening] : []), ...simulation.tasks.logOf(task), ...closingOf(task)]
  return lines.length > 0 ? lines : ['no content']
}

function closingOf({ exitStatus }: Task): string[] {
  // That status is how Proxmox reports a log without a last line.
  if (exitStatus === null || exitStatus === 'unexpected status') return []
  return [
    /^(OK|WARNINGS: \d+)$/.test(exitStatus) ? `TASK ${exitStatus}` : `TASK ERROR: ${exitStatus}`,
  ]
}
