import {
  type DiscoveredMember,
  type DiscoveredStorage,
  type Discovery,
  formatNodeAddress,
  type NodeAddress,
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
import { addressOf, type LibvirtAccess, type NodeAccess } from '../nodes/settings.ts'
import { nodesById } from '../nodes/store.ts'
import { type Access, type ClusterAccess, memberAccess, type Reach, readCluster } from './access.ts'
import { findReach, reachAt } from './reach.ts'
import { suggestTemplates } from './suggestions.ts'

export interface Candidate {
  offer: DiscoveredMember
  /** At the address that was discovered. */
  access: NodeAccess
  /** Null if another machine is there. Absent where a node has only the one address. */
  accessAt?: (address: NodeAddress) => Promise<NodeAccess | null>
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
    address: access.driver === 'proxmox' ? formatNodeAddress(access.entry) : addressText(access),
    version: cluster.version,
    simulated: cluster.simulated,
    cluster_name: cluster.identity?.name ?? null,
    location: sibling ? { id: sibling.location_id, short_code: sibling.location_short_code } : null,
    findings: cluster.findings,
    members: candidates.map(({ offer }) => offer),
  }
}

export async function explore(services: Services, access: Access): Promise<Exploration> {
  const cluster = await readCluster(services, access)
  const candidates = cluster.members.map((found) =>
    access.driver === 'proxmox'
      ? memberCandidate(services, access, cluster, found)
      : loneCandidate(services.db, access, found),
  )
  return { cluster, candidates: await Promise.all(candidates) }
}

async function memberCandidate(
  { db, timing }: Services,
  access: ClusterAccess,
  cluster: FoundCluster,
  found: FoundMember,
): Promise<Candidate> {
  const { entry } = access
  const entryName = cluster.members.find(({ isEntry }) => isEntry)?.name
  const needsAddress = !found.isEntry && !isBlocked(found.findings)
  const own = needsAddress ? await findReach(found, entry, entryName) : entry
  const reach = own ?? entry
  const forwarded = own ? [] : [finding('warning', 'forwarded', null, [entryName ?? entry.host])]
  return {
    offer: {
      ...offerOf(found, cluster.members.length),
      node_id: await addedAs(db, cluster, found, reach),
      address: formatNodeAddress(reach),
      findings: [...found.findings, ...forwarded],
    },
    access: memberAccess(access, found.name, reach),
    async accessAt(address): Promise<NodeAccess | null> {
      const other = await reachAt(found, address, timing.nodeRequest)
      return other && memberAccess(access, found.name, other)
    },
  }
}

/** At another address, its host key shows that it has been added already. */
async function loneCandidate(
  db: Database,
  access: LibvirtAccess,
  found: FoundMember,
): Promise<Candidate> {
  const { fqdn, port } = addressOf(access)
  const nodes = await db.query
    .selectFrom('nodes')
    .selectAll()
    .where('driver', '=', 'libvirt')
    .execute()
  const same = nodes.find(
    (node) =>
      (node.fqdn === fqdn && node.port === port) ||
      (access.via === 'ssh' && node.ssh_host_key === access.ssh_host_key),
  )
  const offer = { ...offerOf(found, 1), node_id: same?.id ?? null, address: addressText(access) }
  return { offer, access }
}

function addressText(access: LibvirtAccess): string {
  const { fqdn: host, port } = addressOf(access)
  return access.via === 'local' ? host : formatNodeAddress({ host, port })
}

function offerOf(
  found: FoundMember,
  members: number,
): Omit<DiscoveredMember, 'node_id' | 'address'> {
  return {
    cluster: found.name,
    cores: found.cores,
    memory: found.memoryBytes,
    machines_count: found.machines,
    vm_storages: storagesFor('disks', found.storages, members),
    backup_storages: storagesFor('backups', found.storages, members),
    iso_storages: storagesFor('isos', found.storages, members),
    bridges: found.bridges.toSorted((a, b) => Number(b === 'vmbr0') - Number(a === 'vmbr0')),
    templates: suggestTemplates(found.templates),
    findings: found.findings,
  }
}

/** Those meant for it first, then by room, except that a backup is safer away from its node. */
function storagesFor(
  kind: FoundStorage['holds'][number],
  storages: FoundStorage[],
  members: number,
): DiscoveredStorage[] {
  const isMeant = (storage: FoundStorage): number => Number(storage.meantFor === kind)
  const isAway = (storage: FoundStorage): number => Number(kind === 'backups' && storage.shared)
  return storages
    .filter(({ holds }) => holds.includes(kind))
    .toSorted(
      (a, b) =>
        isMeant(b) - isMeant(a) ||
        isAway(b) - isAway(a) ||
        b.freeBytes - a.freeBytes ||
        a.id.localeCompare(b.id),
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
