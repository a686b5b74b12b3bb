/** After a restore, an address belongs to the VM that uses it. Call these with the addresses locked. */

import { type Expression, type SqlBool, sql } from 'kysely'
import type { Database } from '../../database/database.ts'
import type { FoundMachine } from '../../drivers/adoption.ts'
import { inWords } from '../../http/wording.ts'
import { linkAddresses } from '../adoption/addresses.ts'
import { addressesUsedBy, type UsedAddress } from '../adoption/used-addresses.ts'
import { IS_FREE } from '../ipam/address-store.ts'
import { networkOf } from '../ipam/guest-network.ts'
import { ownAddressesOf } from '../ipam/own-addresses.ts'
import { finishRelease, heldFor } from '../ipam/release.ts'
import { type ServerRow, serverRow } from '../servers/store.ts'
import { claimExistingVmid } from '../servers/vmids.ts'
import type { Case, SightedCase } from './catch-up.ts'
import type { Sighting } from './look.ts'
import { hasTrueSettings, isComplete } from './whereabouts.ts'

/**
 * A server loses what its VM's filter no longer lets through. Where no filter tells, it loses only
 * what another of Berth's VMs uses, which would become free with this server's deletion.
 */
export async function takeAddressesAway(
  { db, server, sighting, will }: Case,
  ofBerth: readonly Sighting[],
): Promise<void> {
  const own = sighting ? spansOf(sighting.machine) : []
  const isTold = sighting !== null && hasTrueFilter(server, sighting.machine)
  const lost = await db.query
    .updateTable('addresses')
    .set({ server_id: null, node_id: null, position: null, releasing_from: server.id })
    .where((is) => is('server_id', '=', server.id).or('releasing_from', '=', server.id))
    .where((is) => is.not(overlaps(own)))
    .$if(!isTold, (rows) => rows.where(usedBy(ofBerth)))
    .returning('address')
    .execute()
  if (lost.length === 0) return
  await finishRelease(db, server.id, own)
  will(`Take ${named(lost)} away from it.`)
}

/** Whether Berth wrote it, and no restore of the VM has brought an older one back. */
function hasTrueFilter(server: ServerRow, machine: FoundMachine): boolean {
  if (server.awaits_acceptance || server.operation_status === 'restore_failed') return false
  return hasTrueSettings(server) ? machine.filter.ownAddresses !== null : isComplete(machine)
}

/** Not to a VM that a failed restore may have left with the addresses of long ago. */
export async function giveAddresses({ db, server, sighting, will }: SightedCase): Promise<void> {
  const current = await serverRow(db, server.id)
  if (!hasTrueSettings(current)) return
  const before = await ownAddressesOf(db, server.id)
  const { ipv4, ipv6 } = await networkOf(db, server.id)
  const isOnRecord = ({ span, prefix }: UsedAddress): boolean =>
    prefix === null ? before.includes(span) : span === ipv4?.address || span === ipv6?.address
  // Linking would put them in the filter's order, in place of the admin's.
  if (addressesUsedBy(sighting.machine).every(isOnRecord)) return
  await linkAddresses(db, current, sighting.machine)
  const gained = (await ownAddressesOf(db, server.id)).filter((span) => !before.includes(span))
  if (gained.length > 0) will(`Give it ${inWords(gained)}.`)
}

/** Those that a server's VM uses, but that the server could not be given. */
export async function reserveOtherAddresses({
  db,
  server,
  sighting,
  will,
}: SightedCase): Promise<void> {
  const own = await ownAddressesOf(db, server.id)
  if (spansOf(sighting.machine).some((span) => !own.includes(span)))
    await reserve(db, sighting, will)
}

/** For a VM that is no server's. Adopting it takes its addresses back. */
export async function keepOutOfAllocation(
  db: Database,
  sighting: Sighting,
  will: Case['will'],
): Promise<void> {
  const { node, machine, marker } = sighting
  await reserve(db, sighting, will)
  if (!marker) return
  await claimExistingVmid(db, node.cluster_id, machine.vmid)
  will('Keep the VM, and never give out its VMID. Adopt it to make it a server.')
  const shared = await db.query
    .selectFrom('addresses')
    .innerJoin('servers', 'servers.id', 'server_id')
    .select(['address', 'servers.name'])
    .where(usedBy([sighting]))
    .where('servers.uuid', '<>', sql<string>`${marker.serverUuid}::uuid`)
    .orderBy('address')
    .execute()
  for (const { address, name } of shared) {
    will(`Leave ${address} with the server ${name}. This VM uses it too, so change one of them.`)
  }
}

async function reserve(db: Database, sighting: Sighting, will: Case['will']): Promise<void> {
  const reserved = await db.query
    .updateTable('addresses')
    .set({ reserved_note: `${heldFor(sighting.machine.vmid)} found after a restore` })
    .where(IS_FREE)
    .where(usedBy([sighting]))
    .returning('address')
    .execute()
  if (reserved.length > 0) will(`Reserve ${named(reserved)} for it.`)
}

function spansOf(machine: FoundMachine): string[] {
  return addressesUsedBy(machine).map(({ span }) => span)
}

/** Pools of different nodes may have the same address. A VM then uses its own node's entry. */
function usedBy(sightings: readonly Sighting[]): Expression<SqlBool> {
  const used = sightings.flatMap(({ node, machine }) =>
    spansOf(machine).map((span) => ({ nodeId: node.id, span })),
  )
  const [nodeIds, spans] = [used.map(({ nodeId }) => nodeId), used.map(({ span }) => span)]
  return sql<SqlBool>`exists (
    select from unnest(${nodeIds}::int[], ${spans}::text[]::inet[]) as used (node_id, span)
    where used.span && addresses.span and not exists (
      select from addresses as twin join address_pool_nodes as served using (pool_id)
      where served.node_id = used.node_id and twin.span && addresses.span and twin.id <> addresses.id))`
}

function overlaps(spans: readonly string[]): Expression<SqlBool> {
  return sql<SqlBool>`span && any(${spans}::text[]::inet[])`
}

function named(rows: readonly { address: string }[]): string {
  return inWords(rows.map(({ address }) => address).toSorted())
}
