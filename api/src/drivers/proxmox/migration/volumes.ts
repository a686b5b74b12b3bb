/** Which volumes Proxmox can take along. It tells most of this only by failing the task. */

import type { Connection } from '../../driver.ts'
import type { MoveObstacle } from '../../migration.ts'
import type { Storages } from '../replies.ts'
import type { Preconditions } from './replies.ts'

interface Facts extends Preconditions {
  hasSnapshots: boolean
  storagesHere: Storages
  storagesThere: Storages
}

type Volume = Preconditions['local_disks'][number]
type Storage = Storages[number]

const KEEPS_FILES = ['dir', 'nfs', 'cifs', 'glusterfs']

export function volumeObstacles(
  { nodeName, vmStorage }: Pick<Connection, 'nodeName' | 'vmStorage'>,
  facts: Facts,
): MoveObstacle[] {
  const discs = facts.local_disks.filter((volume) => volume.cdrom && !isCloudInit(volume))
  const copied = facts.local_disks.filter((volume) => !discs.includes(volume))
  const lackingShared = (facts.not_allowed_nodes[nodeName]?.unavailable_storages ?? []).filter(
    (name) => !facts.local_disks.some((volume) => storageOf(volume) === name),
  )
  return [
    ...discs.map(
      ({ volid }): MoveObstacle => ({
        code: 'local_device',
        message: `The disc ${volid} is on this node alone. Unmount it first.`,
      }),
    ),
    ...lackingShared.map(noStorage),
    ...(copied.length > 0 ? copyingObstacles(copied, vmStorage, facts) : []),
  ]
}

function copyingObstacles(volumes: Volume[], name: string, facts: Facts): MoveObstacle[] {
  const target = facts.storagesThere.find(({ storage }) => storage === name)
  if (!target?.active || !target.content.split(',').includes('images')) return [noStorage(name)]

  const obstacles: MoveObstacle[] = []
  const typeOf = (volume: Volume): string =>
    facts.storagesHere.find(({ storage }) => storage === storageOf(volume))?.type ?? ''
  // Only the disks of a running VM are mirrored. The rest is streamed, and ZFS has its own stream.
  const unlike = volumes
    .filter((volume) => !facts.running || volume.is_unused || isCloudInit(volume))
    .find((volume) => (typeOf(volume) === 'zfspool') !== (target.type === 'zfspool'))
  if (unlike) {
    const message = `Proxmox VE cannot copy ${unlike.volid} from ${typeOf(unlike)} to ${target.type} storage. Move it to a shared storage first.`
    obstacles.push({ code: 'no_storage', message })
  }

  const disks = volumes.filter((volume) => !isCloudInit(volume))
  if (facts.hasSnapshots && disks.length > 0) {
    if (!disks.every((disk) => carriesSnapshots(disk, typeOf(disk), target))) {
      const message =
        'Its snapshots cannot be copied to the storage of the target. Delete them first.'
      obstacles.push({ code: 'snapshots', message })
    } else if (facts.running) {
      const message =
        'Snapshots on local storage move only with a stopped VM. Stop the server, or delete them.'
      obstacles.push({ code: 'snapshots', message })
    }
  }

  if (disks.reduce((sum, { size = 0 }) => sum + size, 0) > (target.avail ?? Infinity)) {
    const message = `Storage "${name}" of the target has too little free space for its disks.`
    obstacles.push({ code: 'no_room', message })
  }
  return obstacles
}

function carriesSnapshots({ volid }: Volume, type: string, target: Storage): boolean {
  if (type === 'zfspool' || type === 'btrfs') return target.type === type
  return volid.endsWith('.qcow2') && KEEPS_FILES.includes(type) && KEEPS_FILES.includes(target.type)
}

function noStorage(name: string): MoveObstacle {
  const message = `The target has no active storage "${name}" for VM disks. Enable it there.`
  return { code: 'no_storage', message }
}

function storageOf({ volid }: Volume): string {
  return volid.replace(/:.*/s, '')
}

function isCloudInit({ volid }: Volume): boolean {
  return /vm-\d+-cloudinit/.test(volid)
}
