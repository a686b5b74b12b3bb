/** The volumes on a storage. */
import * as v from 'valibot'
import type { Archive } from '../archives.ts'
import type { STORAGES } from '../inventory.ts'
import { Flag, integer, Vmid } from '../parameters.ts'
import { Refusal } from '../refusal.ts'
import { route, shuffled } from '../router.ts'
import type { Simulation } from '../simulation.ts'
import type { Worker } from '../task-runner.ts'
import { isoVolumes, volidOf } from './media.ts'

const MOST_PROTECTED = 5

const VOLUME_PATH = '/nodes/{node}/storage/{storage}/content/{volume}'
const inPath = { storage: v.string(), volume: v.string() }

export const contentRoutes = [
  route(
    'GET /nodes/{node}/storage/{storage}/content',
    { storage: v.string(), content: v.optional(v.string()), vmid: v.optional(Vmid) },
    (simulation, { storage, content, vmid }) => {
      requireStorage(simulation, storage)
      const volumes: ListedVolume[] = [...listedArchives(simulation), ...isoVolumes(simulation)]
      return shuffled(
        volumes
          .filter((volume) => volume.volid.startsWith(`${storage}:`))
          .filter((volume) => content === undefined || volume.content === content)
          .filter((volume) => vmid === undefined || volume.vmid === vmid),
      )
    },
  ),

  route(`PUT ${VOLUME_PATH}`, { ...inPath, protected: Flag }, (simulation, given) => {
    const archive = archiveAt(simulation, given.volume)
    const siblings = simulation.state.archives.filter(
      ({ vmid, volid, isProtected }) =>
        isProtected && vmid === archive.vmid && storageOf(volid) === given.storage,
    )
    if (given.protected && !archive.isProtected && siblings.length >= MOST_PROTECTED) {
      throw new Refusal(
        `The number of protected backups per guest is limited to ${MOST_PROTECTED} on storage '${given.storage}'`,
      )
    }
    archive.isProtected = given.protected
  }),

  route(
    `DELETE ${VOLUME_PATH}`,
    { ...inPath, delay: v.optional(integer(1, 30)) },
    async (simulation, { volume, delay }) => {
      const upid = startRemoval(simulation, volume)
      const outcome = delay ? await simulation.tasks.waitForEnd(upid, delay * 1000) : null
      if (outcome === null) return upid
      if (outcome !== 'OK') throw new Refusal(outcome)
      return null
    },
  ),
]

export const removalWorker: Worker = {
  lifelikeMs: 400,
  locksFile: false,
  finish({ state }, { input: { volume = '' } }) {
    if (state.archives.some(({ volid, isProtected }) => volid === volume && isProtected)) {
      throw new Refusal(`cannot remove protected volume '${volume}' on '${storageOf(volume)}'`)
    }
    state.archives = state.archives.filter(({ volid }) => volid !== volume)
    state.isos = state.isos.filter((iso) => volidOf(iso) !== volume)
  },
}

/** Nothing keeps an ISO from being removed, not even a VM that has it mounted. */
function startRemoval(simulation: Simulation, volume: string): string {
  const input = { volume }
  if (!volume.includes(':iso/')) {
    return simulation.tasks.start('imgdel', archiveAt(simulation, volume).vmid, { input })
  }
  simulation.require(`/storage/${storageOf(volume)}`, 'Datastore.Allocate')
  return simulation.tasks.start('imgdel', 0, { input, subject: storageOf(volume) })
}

export function requireStorage(simulation: Simulation, name: string): (typeof STORAGES)[number] {
  simulation.require(`/storage/${name}`, 'Datastore.AllocateSpace')
  const storage = simulation.member.storages.find((candidate) => candidate.storage === name)
  if (!storage) throw new Refusal(`storage '${name}' does not exist`)
  if (storage.content === 'backup' && simulation.troubles.backupStorage === 'offline') {
    throw new Refusal(`storage '${name}' is not online`)
  }
  return storage
}

export function archiveAt(simulation: Simulation, volid: string): Archive {
  requireStorage(simulation, storageOf(volid))
  const archive = archivesOn(simulation).find((candidate) => candidate.volid === volid)
  if (!archive) throw new Refusal(`volume '${volid}' does not exist`)
  simulation.require(`/vms/${archive.vmid}`, 'VM.Backup')
  return archive
}

interface ListedVolume extends Record<string, unknown> {
  volid: string
  content: string
  vmid?: number
}

function listedArchives(simulation: Simulation): ListedVolume[] {
  if (!simulation.can('VM.Backup')) return []
  return archivesOn(simulation).map((archive) => ({
    volid: archive.volid,
    content: 'backup',
    subtype: 'qemu',
    vmid: archive.vmid,
    format: archive.format,
    size: archive.bytes,
    ctime: Math.floor(archive.createdAt / 1000),
    notes: archive.notes || undefined,
    protected: archive.isProtected ? 1 : undefined,
  }))
}

function archivesOn({ state, name }: Simulation): Archive[] {
  return state.archives.filter(({ node = name }) => node === name)
}

function storageOf(volid: string): string {
  return volid.replace(/:.*/s, '')
}
