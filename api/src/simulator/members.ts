/** What sets the nodes of a simulated cluster apart. The first is the one that runs alone too. */
import { BRIDGES, NODE_NAME, STORAGES, templateGuests, VM_STORAGE } from './inventory.ts'
import type { Guest } from './state.ts'

export const CLUSTER_NAME = 'simulated'

const PEER_STORAGES = {
  zfspool: { ...VM_STORAGE, storage: 'local-zfs', type: 'zfspool', total: 2 ** 43 },
  lvmthin: { ...VM_STORAGE, storage: 'local-thin', total: 2 ** 43 },
}
export type PeerStorage = keyof typeof PEER_STORAGES

const VMIDS_APART = 100

export interface Member {
  name: string
  /** As in a real cluster, members differ by address and share a port. */
  host: string
  vmStorage: typeof VM_STORAGE
  storages: typeof STORAGES
  bridges: readonly string[]
  /** What is added to the first member's VMIDs to give those of this one's templates. */
  templateOffset: number
}

export function memberAt(index: number, name = NODE_NAME, kind: PeerStorage = 'zfspool'): Member {
  const vmStorage = index === 0 ? VM_STORAGE : PEER_STORAGES[kind]
  return {
    name,
    host: `127.0.0.${index + 1}`,
    vmStorage,
    storages: STORAGES.map((storage) => (storage === VM_STORAGE ? vmStorage : storage)),
    bridges: index === 0 ? BRIDGES : [BRIDGES[0]],
    templateOffset: index * VMIDS_APART,
  }
}

/** For a cluster of so many members. */
export function peerNames(members: number): string[] {
  return Array.from({ length: members - 1 }, (_, index) => `${NODE_NAME}-${index + 2}`)
}

export function templatesOn({ name, vmStorage, templateOffset }: Member): Guest[] {
  return templateGuests().map((guest) => {
    const vmid = guest.vmid + templateOffset
    const volume = new RegExp(`^${VM_STORAGE.storage}:(base|vm)-\\d+`)
    const options = Object.entries(guest.config).map(([key, value]): [string, string] => [
      key,
      value.replace(volume, `${vmStorage.storage}:$1-${vmid}`),
    ])
    return { ...guest, vmid, node: name, config: Object.fromEntries(options) }
  })
}
