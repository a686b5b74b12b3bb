/** Making and removing VMs. */
import * as v from 'valibot'
import { withNewMacAddress } from '../adapter.ts'
import { stoppedGuest } from '../inventory.ts'
import { DnsName, Flag, Vmid } from '../parameters.ts'
import { Refusal } from '../refusal.ts'
import { vmRoute } from '../router.ts'
import type { Simulation } from '../simulation.ts'
import type { Guest, Task } from '../state.ts'
import type { Worker } from '../task-runner.ts'
import { diskBytesOf, drivesOf } from '../usage.ts'
import { hasRoomFor, requireDiskStorage } from './storage.ts'

export const lifecycleRoutes = [
  vmRoute(
    'POST',
    '/clone',
    'VM.Clone',
    {
      newid: Vmid,
      name: v.optional(DnsName),
      description: v.optional(v.string()),
      full: v.optional(Flag),
      storage: v.optional(v.string()),
    },
    (simulation, vmid, { newid, full, storage, ...options }) => {
      simulation.require(`/vms/${newid}`, 'VM.Allocate')
      simulation.require('/sdn/zones/localnetwork', 'SDN.Use')
      simulation.requireQuorum()
      const source = simulation.unlockedVm(vmid)
      if (storage && !(full ?? !source.config.template)) {
        throw new Refusal("parameter 'storage' not allowed for linked clones")
      }
      requireDiskStorage(simulation, storage ?? simulation.member.vmStorage.storage)
      return startClone(simulation, vmid, newid, options)
    },
  ),

  vmRoute('DELETE', '', 'VM.Allocate', { purge: v.optional(Flag) }, (simulation, vmid) => {
    simulation.requireQuorum()
    assertDestroyable(simulation.vm(vmid))
    return simulation.tasks.start('qmdestroy', vmid)
  }),
]

export const cloneWorker: Worker = {
  lifelikeMs: 4000,
  locksFile: false,
  finish(simulation, task) {
    const { newid: _, ...options } = task.input
    const source = simulation.vm(task.vmid)
    const target = halfMadeVm(simulation, task)
    if (!target) throw new Refusal('clone failed: the new VM was removed')
    if (!hasRoomFor(simulation, diskBytesOf(source.config))) {
      throw new Refusal('clone failed: copy failed: No space left on device')
    }
    target.config = { ...copyOf(source, target.vmid), ...options }
    target.firewall = structuredClone(source.firewall)
  },
  cleanUpAfterFailure(simulation, task) {
    const target = halfMadeVm(simulation, task)
    if (target) simulation.removeGuest(target.vmid)
  },
}

export const destroyWorker: Worker = {
  lifelikeMs: 1200,
  locksFile: true,
  finish(simulation, { vmid }) {
    assertDestroyable(simulation.unlockedVm(vmid))
    simulation.removeGuest(vmid)
  },
}

/** The task is filed under the source. Until it ends, the new VM is a lock and little else. */
function startClone(
  simulation: Simulation,
  vmid: number,
  newid: number,
  options: Task['input'],
): string {
  const { state, troubles, tasks } = simulation
  const collision = troubles.nextCloneCollides
  troubles.nextCloneCollides = null
  if (collision && !simulation.findGuest(newid)) {
    state.guests.push(stoppedGuest(newid, { name: 'someone-elses' }))
  }
  if (simulation.findGuest(newid)) {
    const taken = `unable to create VM ${newid}: config file already exists`
    if (collision !== 'in_task') throw new Refusal(taken)
    return tasks.start('qmclone', vmid, { fate: taken, lifelikeMs: 200 })
  }
  const halfMade = stoppedGuest(newid, { lock: 'clone', description: 'qmclone temporary file' })
  state.guests.push({ ...halfMade, node: simulation.name })
  return tasks.start('qmclone', vmid, { input: { ...options, newid: String(newid) } })
}

function halfMadeVm(simulation: Simulation, { input }: Task): Guest | undefined {
  const guest = simulation.findGuest(Number(input.newid))
  return guest?.config.lock === 'clone' ? guest : undefined
}

function copyOf(source: Guest, vmid: number): Guest['config'] {
  const { template: _, lock: __, ...config } = source.config
  for (const [slot, drive] of drivesOf(config)) {
    config[slot] = drive.replace(/:(base|vm)-\d+-/, `:vm-${vmid}-`)
  }
  for (const [name, value] of Object.entries(config)) {
    if (/^net\d+$/.test(name)) config[name] = withNewMacAddress(value)
  }
  return { ...config, name: `Copy-of-VM-${config.name ?? source.vmid}` }
}

function assertDestroyable({ vmid, status, config }: Guest): void {
  if (config.protection === '1') {
    throw new Refusal(`can't remove VM ${vmid} - protection mode enabled`)
  }
  if (status !== 'stopped') throw new Refusal(`VM ${vmid} is running - destroy failed`)
}
