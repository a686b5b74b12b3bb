/** Moving a VM to another member. No storage for disks or ISOs is shared between members. */
import * as v from 'valibot'
import { isCdDrive, slotsOf } from '../../drivers/proxmox/devices.ts'
import { parseProperties, parseSize, volumeOf } from '../../drivers/proxmox/property-string.ts'
import { Flag } from '../parameters.ts'
import { invalid, Refusal } from '../refusal.ts'
import { vmRoute } from '../router.ts'
import type { Simulation } from '../simulation.ts'
import type { Guest, Task } from '../state.ts'
import type { Plan, Worker } from '../task-runner.ts'
import { diskBytesOf, drivesOf } from '../usage.ts'
import { hasRoomFor, requireDiskStorage } from './storage.ts'

/** The exit status of a task that failed after the VM had arrived. */
const PROBLEMS = 'migration problems'

export const migrationRoutes = [
  vmRoute('GET', '/migrate', 'VM.Migrate', { target: v.optional(v.string()) }, (source, vmid) => {
    const vm = source.vm(vmid)
    const volumes = volumesOf(vm)
    const others = source.cluster
      .filter((member) => member !== source)
      .map((member) => ({ name: member.name, lacking: storagesLackedBy(member, vm) }))
    const refusals = others.map(({ name, lacking }) => [
      name,
      lacking.length > 0 ? { unavailable_storages: lacking } : {},
    ])
    return {
      running: vm.status === 'stopped' ? 0 : 1,
      allowed_nodes: others.filter(({ lacking }) => lacking.length === 0).map(({ name }) => name),
      not_allowed_nodes: Object.fromEntries(refusals) as object,
      local_disks: volumes,
      local_resources: devicesOf(vm),
      'mapped-resources': [],
    }
  }),

  vmRoute(
    'POST',
    '/migrate',
    'VM.Migrate',
    {
      target: v.string(),
      online: v.optional(Flag),
      'with-local-disks': v.optional(Flag),
      targetstorage: v.optional(v.string()),
    },
    (source, vmid, given) => {
      if (given.target === source.name) throw invalid({ target: 'target is local node.' })
      source.requireQuorum()
      const target = memberNamed(source, given.target)
      const vm = source.unlockedVm(vmid)
      if (vm.status !== 'stopped' && !given.online) {
        throw new Refusal("can't migrate running VM without --online")
      }
      const [lacking] = storagesLackedBy(target, vm)
      if (given.targetstorage) requireDiskStorage(target, given.targetstorage)
      else if (lacking) {
        throw new Refusal(`storage '${lacking}' is not available on node '${target.name}'`)
      }
      const input = { target: target.name }
      if (vm.haManaged) return source.tasks.start('hamigrate', vmid, { input })

      const cause = causeToAbort(source, target, vm, given['with-local-disks'] ?? false)
      const plan: Plan = cause ? { fate: cause, lifelikeMs: 300 } : {}
      vm.config.lock = 'migrate'
      return source.tasks.start('qmigrate', vmid, { ...plan, input })
    },
  ),
]

export const migrationWorker: Worker = {
  lifelikeMs: 8000,
  locksFile: false,
  finish(source, task) {
    const target = memberNamed(source, task.input.target ?? '')
    if (target.troubles.isOffline) throw new Refusal('online migrate failure - tunnel closed')
    if (!hasRoomFor(target, diskBytesOf(source.vm(task.vmid).config))) {
      throw new Refusal('storage migration failed: No space left on device')
    }
    arrive(source, task)
    task.log.push('migration finished successfully')
  },
  cleanUpAfterFailure(source, task) {
    const vm = source.findGuest(task.vmid)
    if (vm && task.fate === PROBLEMS) arrive(source, task)
    else if (vm?.config.lock === 'migrate') delete vm.config.lock
  },
  reportFailure(task, cause) {
    if (cause === PROBLEMS) {
      task.log.push('ERROR: migration finished with problems')
      return cause
    }
    task.log.push(`ERROR: migration aborted: ${cause}`)
    return 'migration aborted'
  },
}

function memberNamed({ cluster }: Simulation, name: string): Simulation {
  const member = cluster.find((candidate) => candidate.name === name)
  if (!member) throw new Refusal(`no such cluster node '${name}'`)
  return member
}

/** What the node finds out only inside the task. */
function causeToAbort(
  source: Simulation,
  target: Simulation,
  vm: Guest,
  withLocalDisks: boolean,
): string | null {
  const isRunning = vm.status !== 'stopped'
  const [from, to] = [source.member.vmStorage.type, target.member.vmStorage.type]
  const volumes = volumesOf(vm)
  const bridge = slotsOf(vm.config, 'net')
    .map((slot) => parseProperties(vm.config[slot]).get('bridge'))
    .find((name) => name !== undefined && !target.member.bridges.includes(name))

  if (target.troubles.isOffline) return "Can't connect to destination address using public key"
  if (devicesOf(vm).length > 0) return "can't migrate VM which uses local devices"
  if (volumes.some(({ volid }) => volid.includes(':iso/'))) return 'local cdrom image'
  if (vm.snapshots.length > 0) {
    if (isRunning) return 'online storage migration not possible if non-replicated snapshot exists'
    if (from !== 'zfspool') return 'non-migratable snapshot exists'
  }
  if (isRunning && !withLocalDisks) {
    return "can't live migrate attached local disks without with-local-disks option"
  }
  const streams = !isRunning || volumes.some(({ cdrom }) => cdrom)
  if (streams && from !== to) return `cannot migrate from storage type '${from}' to '${to}'`
  return isRunning && bridge ? `bridge '${bridge}' does not exist` : null
}

/** A new process takes the guest over, so its counters start again. Its uptime goes on. */
function arrive(source: Simulation, { vmid, input, endsAt }: Task): void {
  const vm = source.vm(vmid)
  const { name, vmStorage } = memberNamed(source, input.target ?? '').member
  for (const [slot, drive] of drivesOf(vm.config)) {
    vm.config[slot] = drive.replace(`${source.member.vmStorage.storage}:`, `${vmStorage.storage}:`)
  }
  delete vm.config.lock
  vm.node = name
  vm.arrivedAt = endsAt
  if (vm.traffic) vm.traffic = { ...vm.traffic, netin: 0, netout: 0 }
}

function volumesOf({ config }: Guest): { volid: string; cdrom: number; size: number }[] {
  return drivesOf(config)
    .map(([drivename, drive]) => ({
      drivename,
      volid: volumeOf(drive),
      cdrom: Number(isCdDrive(drive)),
      is_unused: 0,
      size: parseSize(parseProperties(drive).get('size')) ?? 0,
    }))
    .filter(({ volid }) => volid !== 'none')
}

function storagesLackedBy({ member }: Simulation, vm: Guest): string[] {
  const used = new Set(volumesOf(vm).map(({ volid }) => volid.replace(/:.*/s, '')))
  return [...used].filter((name) => !member.storages.some(({ storage }) => storage === name))
}

function devicesOf({ config }: Guest): string[] {
  return [...slotsOf(config, 'hostpci'), ...slotsOf(config, 'usb')]
}
