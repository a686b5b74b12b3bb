import * as v from 'valibot'
import { fingerprintOf } from '../certificate.ts'
import { CORES, MEMORY_BYTES } from '../inventory.ts'
import { Vmid } from '../parameters.ts'
import { invalid } from '../refusal.ts'
import { route, shuffled } from '../router.ts'
import type { Simulation } from '../simulation.ts'
import type { Guest } from '../state.ts'
import { visibleStorages } from './storage.ts'

/** Version 8 plays a release from before errors had a `message`. */
const VERSIONS = {
  8: { release: '8.3', version: '8.3.0' },
  9: { release: '9.2', version: '9.2.4' },
}

const IDLE_CORES = 1.5
const IDLE_MEMORY_BYTES = 6 * 2 ** 30

export const clusterRoutes = [
  route('GET /version', {}, ({ settings }) => ({
    ...VERSIONS[settings.version],
    repoid: '0000000000000000',
    simulated: 1,
  })),

  route('GET /nodes', {}, (simulation) =>
    shuffled(nodeResources(simulation, { withFingerprints: true })),
  ),

  route(
    'GET /cluster/resources',
    { type: v.optional(v.picklist(['vm', 'storage', 'node', 'sdn'])) },
    (simulation, { type }) => {
      const guests = simulation.can('VM.Audit') ? simulation.state.guests : []
      const byType = {
        vm: guests.map((guest) => guestResource(simulation, guest)),
        node: nodeResources(simulation),
        storage: simulation.cluster.flatMap(storageResources),
        sdn: [zoneResource(simulation)],
      }
      return shuffled(type ? byType[type] : Object.values(byType).flat())
    },
  ),

  route('GET /cluster/nextid', { vmid: v.optional(Vmid) }, (simulation, { vmid }) => {
    if (vmid && simulation.findGuest(vmid)) throw invalid({ vmid: `VM ${vmid} already exists` })
    let free = vmid ?? 100
    while (simulation.findGuest(free)) free++
    return String(free)
  }),
]

/** A guest is listed at once, but has no name or figures until the next round of statistics. */
function guestResource({ statistics }: Simulation, { vmid, type, node, config }: Guest): object {
  const place = { id: `${type}/${vmid}`, type, vmid, node }
  const usage = statistics.guests.get(vmid)
  if (!usage) return { ...place, status: 'unknown' }
  const { cpus, ...figures } = usage
  const template = Number(config.template ?? 0)
  return { ...place, ...figures, maxcpu: cpus, template, lock: config.lock }
}

/** Beside the members, a node exists as far as a guest has been put on it. */
function nodeResources(simulation: Simulation, { withFingerprints = false } = {}): object[] {
  const { state, statistics, cluster } = simulation
  const names = new Set([
    ...cluster.map(({ name }) => name),
    ...state.guests.map((guest) => guest.node),
  ])
  return [...names].map((node) => {
    const member = cluster.find(({ name }) => name === node)
    const status = member?.troubles.isOffline ? 'offline' : 'online'
    const ssl_fingerprint =
      withFingerprints && member ? fingerprintOf(member.certificate) : undefined
    const place = { id: `node/${node}`, type: 'node', node, status, level: '', ssl_fingerprint }
    if (status === 'offline' || !simulation.can('Sys.Audit')) return place
    const usages = state.guests
      .filter((guest) => guest.node === node)
      .flatMap((guest) => statistics.guests.get(guest.vmid) ?? [])
    const cores = usages.reduce((sum, { cpu, cpus }) => sum + cpu * cpus, IDLE_CORES)
    const mem = usages.reduce((sum, usage) => sum + usage.mem, IDLE_MEMORY_BYTES)
    return { ...place, cpu: cores / CORES, maxcpu: CORES, mem, maxmem: MEMORY_BYTES }
  })
}

function storageResources(simulation: Simulation): object[] {
  return visibleStorages(simulation).map(({ storage, type, content, active, used, total }) => ({
    id: `storage/${simulation.name}/${storage}`,
    type: 'storage',
    node: simulation.name,
    status: active ? 'available' : 'unknown',
    storage,
    plugintype: type,
    content,
    disk: used,
    maxdisk: total,
  }))
}

function zoneResource({ settings, name }: Simulation): object {
  const type = settings.version === 9 ? 'network' : 'sdn'
  const id = `${type}/${name}/${settings.version === 9 ? 'zone/' : ''}localnetwork`
  return { id, type, node: name, status: 'ok', [type]: 'localnetwork' }
}
