import * as v from 'valibot'
import {
  formatProperties,
  formatSize,
  parseProperties,
  parseSize,
} from '../../drivers/proxmox/property-string.ts'
import { Digest } from '../parameters.ts'
import { Refusal } from '../refusal.ts'
import { vmRoute } from '../router.ts'
import type { Worker } from '../task-runner.ts'
import { digestOf } from './config.ts'
import { hasRoomFor, requireDiskStorage } from './storage.ts'

export const diskRoutes = [
  vmRoute(
    'PUT',
    '/resize',
    'VM.Config.Disk',
    {
      disk: v.pipe(v.string(), v.regex(/^(ide|sata|scsi|virtio)\d+$/)),
      size: v.pipe(v.string(), v.regex(/^\+?\d+(\.\d+)?[KMGT]?$/)),
      digest: v.optional(Digest),
    },
    (simulation, vmid, input) => simulation.tasks.start('resize', vmid, { input }),
  ),
]

/** Proxmox checks nothing about a resize until its task runs. */
export const resizeWorker: Worker = {
  lifelikeMs: 800,
  locksFile: true,
  finish(simulation, { vmid, input: { disk = '', size = '', digest } }) {
    simulation.requireQuorum()
    const vm = simulation.unlockedVm(vmid)
    if (digest !== undefined && digest !== digestOf(vm)) {
      throw new Refusal('detected modified configuration - file changed by other user? Try again.')
    }
    if (!vm.config[disk]) throw new Refusal(`disk '${disk}' does not exist`)
    const drive = parseProperties(vm.config[disk])
    if (drive.get('media') === 'cdrom') throw new Refusal("you can't resize a cdrom")
    requireDiskStorage(simulation, simulation.member.vmStorage.storage)

    const before = parseSize(drive.get('size')) ?? 0
    const after = (parseSize(size.replace('+', '')) ?? 0) + (size.startsWith('+') ? before : 0)
    if (after < before) throw new Refusal('shrinking disks is not supported')
    if (!hasRoomFor(simulation, after - before)) {
      throw new Refusal('error resizing volume: Insufficient free space')
    }
    vm.config[disk] = formatProperties(drive.set('size', formatSize(after)))
  },
}
