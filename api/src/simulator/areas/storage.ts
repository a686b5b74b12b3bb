import { Refusal } from '../refusal.ts'
import { route, shuffled } from '../router.ts'
import type { Simulation } from '../simulation.ts'
import { diskBytesOf } from '../usage.ts'

interface StorageStatus {
  storage: string
  type: string
  content: string
  enabled: 1
  active: 0 | 1
  total: number
  used: number
  avail: number
}

export const storageRoutes = [
  route('GET /nodes/{node}/storage', {}, (simulation) => shuffled(visibleStorages(simulation))),
]

export function visibleStorages(simulation: Simulation): StorageStatus[] {
  if (!simulation.can('Datastore.AllocateSpace')) return []
  return simulation.member.storages.map((storage) => {
    const holdsDisks = storage === simulation.member.vmStorage
    const { storage: disks, backupStorage: backups } = simulation.troubles
    if ((holdsDisks ? disks : storage.content === 'backup' && backups) === 'offline') {
      return { ...storage, enabled: 1, active: 0, total: 0, used: 0, avail: 0 }
    }
    const used = holdsDisks ? usedBytes(simulation) : 0
    return { ...storage, enabled: 1, active: 1, used, avail: storage.total - used }
  })
}

export function requireDiskStorage(simulation: Simulation, name: string): void {
  simulation.require(`/storage/${name}`, 'Datastore.AllocateSpace')
  const storage = simulation.member.storages.find((candidate) => candidate.storage === name)
  if (!storage) throw new Refusal(`storage '${name}' does not exist`)
  if (storage !== simulation.member.vmStorage)
    throw new Refusal(`storage '${name}' does not support vm images`)
  if (simulation.troubles.storage === 'offline')
    throw new Refusal(`storage '${name}' is not online`)
}

export function hasRoomFor(simulation: Simulation, bytes: number): boolean {
  return usedBytes(simulation) + bytes <= simulation.member.vmStorage.total
}

function usedBytes({ state, troubles, member }: Simulation): number {
  if (troubles.storage === 'full') return member.vmStorage.total
  return state.guests
    .filter(({ node }) => node === member.name)
    .reduce((sum, { config }) => sum + diskBytesOf(config), 0)
}
