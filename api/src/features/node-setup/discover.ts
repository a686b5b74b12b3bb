import {
  type DiscoveredMember,
  type DiscoveredStorage,
  type Discovery,
  formatNodeAddress,
} from '@berth/contracts'
import type { Database } from '../../database/database.ts'
import {
  type FoundCluster,
  type FoundMember,
  type FoundStorage,
  finding,
  isBlocked,
} from '../../drivers/discovery.ts'
import type { Services } from '../../services.ts'
import { nodesById } from '../nodes/store.ts'
import { type Access, type Reach, readCluster } from './access.ts'
import { findReach } from './reach.ts'
import { suggestTemplates } from './suggestions.ts'

export interface Candidate {
  found: FoundMember
  reach: Reach
  offer: DiscoveredMember
}

export interface Exploration {
  cluster: FoundCluster
  candidates: Candidate[]
}

export async function discover(services: Services, access: Access): Promise<Discovery> {
  const { cluster, candidates } = await explore(services, access)
  const added = await nodesById(
    services.db,
    candidates.flatMap(({ offer }) => offer.node_id ?? []),
  )
  const [sibling] = added.values()
  return {
    address: formatNodeAddress(access.entry),
    version: cluster.version,
    simulated: cluster.simulated,
    cluster_name: cluster.identity?.name ?? null,
    location: sibling ? { id: sibling.location_id, short_code: sibling.location_short_code } : null,
    findings: cluster.findings,
    members: candidates.map(({ offer }) => offer),
  }
}

export async function explore({ db, timing }: Services, access: Access): Promise<Exploration> {
  const { entry } = access
  const cluster = await readCluster(access, timing.nodeRequest)
  const entryName = cluster.members.find(({ isEntry }) => isEntry)?.name

  async function candidateOf(found: FoundMember): Promise<Candidate> {
    const needsAddress = !found.isEntry && !isBlocked(found.findings)
    const own = needsAddress ? await findReach(found, entry, entryName) : entry
    const reach = own ?? entry
    const forwarded = own ? [] : [finding('warning', 'forwarded', null, [entryName ?? entry.host])]
    const storages = (kind: FoundStorage['holds'][number]): DiscoveredStorage[] =>
      storagesFor(kind, found.storages, cluster.members.length)
    const offer = {
      cluster: found.name,
      node_id: await addedAs(db, cluster, found, reach),
      address: formatNodeAddress(reach),
      cores: found.cores,
      memory: found.memoryBytes,
      machines_count: found.machines,
      vm_storages: storages('disks'),
      backup_storages: storages('backups'),
      iso_storages: storages('isos'),
      bridges: found.bridges.toSorted((a, b) => Number(b === 'vmbr0') - Number(a === 'vmbr0')),
      templates: suggestTemplates(found.templates),
      findings: [...found.findings, ...forwarded],
    }
    return { found, reach, offer }
  }
  return { cluster, candidates: await Promise.all(cluster.members.map(candidateOf)) }
}

/** The most room first, except that a backup is safer away from its node. */
function storagesFor(
  kind: FoundStorage['holds'][number],
  storages: FoundStorage[],
  members: number,
): DiscoveredStorage[] {
  const isAway = (storage: FoundStorage): number => Number(kind === 'backups' && storage.shared)
  return storages
    .filter(({ holds }) => holds.includes(kind))
    .toSorted(
      (a, b) => isAway(b) - isAway(a) || b.freeBytes - a.freeBytes || a.id.localeCompare(b.id),
    )
    .map(({ id, type, shared, totalBytes, freeBytes }) => {
      return {
        id,
        type,
        shared,
        size: Math.floor(totalBytes / (shared ? members : 1)),
        free: freeBytes,
      }
    })
}

/** An equal name alone proves nothing: it takes the same cluster, address or pinned certificate too. */
async function addedAs(
  db: Database,
  { identity }: FoundCluster,
  member: FoundMember,
  reach: Reach,
): Promise<number | null> {
  const namesakes = await db.query
    .selectFrom('nodes')
    .innerJoin('clusters', 'clusters.id', 'cluster_id')
    .select(['nodes.id', 'key', 'fqdn', 'port', 'tls_fingerprint'])
    .where('name_in_cluster', '=', member.name)
    .execute()
  const same = namesakes.find(({ key, fqdn, port, tls_fingerprint: pin }) =>
    key !== null && identity !== null
      ? key === identity.key
      : (fqdn === reach.host && port === reach.port) ||
        (pin !== null && pin === member.fingerprint),
  )
  return same?.id ?? null
}
