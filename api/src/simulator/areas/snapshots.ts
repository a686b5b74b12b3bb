import * as v from 'valibot'
import { Refusal } from '../refusal.ts'
import { type Route, shuffled, vmRoute } from '../router.ts'
import type { Simulation } from '../simulation.ts'
import type { Guest, TaskType } from '../state.ts'
import type { Worker } from '../task-runner.ts'
import { changed } from './config.ts'
import { hasRoomFor, requireDiskStorage } from './storage.ts'

type Snapshot = Guest['snapshots'][number]

const snapname = v.pipe(
  v.string(),
  v.maxLength(40, 'value may only be 40 characters long'),
  v.regex(/^[a-z][\w-]+$/i, 'invalid format - invalid configuration ID'),
)

export const snapshotRoutes = [
  vmRoute('GET', '/feature', 'VM.Audit', { feature: v.literal('snapshot') }, (simulation, vmid) => {
    const { node } = simulation.vm(vmid)
    return { hasFeature: Number(simulation.troubles.snapshots !== 'unsupported'), nodes: [node] }
  }),

  vmRoute('GET', '/snapshot', 'VM.Audit', {}, (simulation, vmid) => {
    const taken = simulation.vm(vmid).snapshots.map(({ name, takenAt }) => {
      return { name, description: '', snaptime: Math.floor(takenAt / 1000), vmstate: 0 }
    })
    return shuffled([...taken, { name: 'current', description: 'You are here!' }])
  }),

  command('POST', '/snapshot', 'qmsnapshot', 'snapshot'),
  command('POST', '/snapshot/{snapname}/rollback', 'qmrollback', 'rollback'),
  command('DELETE', '/snapshot/{snapname}', 'qmdelsnapshot', 'snapshot-delete'),
]

export const snapshotWorkers = {
  qmsnapshot: worker(2000, (simulation, vm, name) => {
    if (name === 'current' || name === 'pending') {
      throw new Refusal(`unable to use snapshot name '${name}' (reserved name)`)
    }
    if (vm.snapshots.some((snapshot) => snapshot.name === name)) {
      throw new Refusal(`snapshot name '${name}' already used`)
    }
    if (simulation.troubles.snapshots === 'unsupported') {
      throw new Refusal('snapshot feature is not available')
    }
    if (!hasRoomFor(simulation, 1)) throw new Refusal('lvcreate snapshot error: out of space')
    const { config, files } = structuredClone(vm)
    vm.snapshots.push({ name, takenAt: simulation.now(), config, files })
  }),

  qmrollback: worker(3000, ({ member, troubles }, vm, name) => {
    const snapshot = snapshotOf(vm, name)
    if (troubles.snapshots === 'newest_only' && snapshot !== vm.snapshots.at(-1)) {
      const volume = `${member.vmStorage.storage}:vm-${vm.vmid}-disk-0`
      throw new Refusal(`can't rollback, '${name}' is not most recent snapshot on '${volume}'`)
    }
    vm.status = 'stopped'
    vm.config = changed(snapshot.config, { description: vm.config.description ?? null })
    vm.pending = {}
    vm.files = { ...snapshot.files }
  }),

  qmdelsnapshot: worker(1500, (_, vm, name) => {
    vm.snapshots.splice(vm.snapshots.indexOf(snapshotOf(vm, name)), 1)
  }),
}

/** Proxmox checks nothing until the task runs, which locks the VM's configuration meanwhile. */
function command(method: string, subpath: string, type: TaskType, lock: string): Route {
  return vmRoute(method, subpath, 'VM.Snapshot', { snapname }, (simulation, vmid, input) => {
    simulation.requireQuorum()
    const { config } = simulation.vm(vmid)
    if (config.lock) {
      return simulation.tasks.start(type, vmid, { fate: `VM is locked (${config.lock})` })
    }
    config.lock = lock
    return simulation.tasks.start(type, vmid, { input })
  })
}

function worker(
  lifelikeMs: number,
  act: (simulation: Simulation, vm: Guest, name: string) => void,
): Worker {
  return {
    lifelikeMs,
    locksFile: false,
    finish(simulation, { vmid, input }) {
      const vm = simulation.vm(vmid)
      delete vm.config.lock
      requireDiskStorage(simulation, simulation.member.vmStorage.storage)
      act(simulation, vm, input.snapname ?? '')
    },
    cleanUpAfterFailure(simulation, { vmid, input }) {
      // A task without input found someone else's lock.
      if (input.snapname) delete simulation.findGuest(vmid)?.config.lock
    },
  }
}

function snapshotOf({ snapshots }: Guest, name: string): Snapshot {
  const snapshot = snapshots.find((candidate) => candidate.name === name)
  if (!snapshot) throw new Refusal(`snapshot '${name}' does not exist`)
  return snapshot
}
