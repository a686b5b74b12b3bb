/**
 * Brings a restored database up to date with its nodes. They were last written to by a newer database,
 * so their word counts. Nothing is asked of a node here, and no record of a server is removed.
 */

import { sql } from 'kysely'
import { type Database, NOW } from '../../database/database.ts'
import { nextRunAfter } from '../backups/next-run.ts'
import { lockAddresses } from '../ipam/pool-store.ts'
import { type ServerRow, servers } from '../servers/store.ts'
import {
  giveAddresses,
  keepOutOfAllocation,
  reserveOtherAddresses,
  takeAddressesAway,
} from './addresses.ts'
import { followArchives, followSnapshots } from './copies.ts'
import { Findings } from './findings.ts'
import type { Pause } from './hold.ts'
import type { Look, Sighting } from './look.ts'
import { followSettings } from './settings.ts'
import { followSuspension } from './suspension.ts'
import { cannotBeAtHome, followWhereabouts, markGone } from './whereabouts.ts'

/** One server as it is caught up. `server` is its row as it was before. */
export interface Case {
  db: Database
  server: ServerRow
  /** Its VM, if a node that answered has it. */
  sighting: Sighting | null
  /** Tells the report what is done. */
  will(effect: string): void
}

export type SightedCase = Case & { sighting: Sighting }

/** Call it in a transaction. */
export async function catchUp(db: Database, pause: Pause, looks: Look[]): Promise<Findings> {
  const findings = new Findings()
  const differences = looks.flatMap((look) => look.differences)
  for (const difference of differences) findings.addDifference(difference)
  const sightings = looks.flatMap((look) => look.sightings)
  const cases = await casesIn(db, looks, findings)
  await db.lock('vmids')
  await lockAddresses(db)

  // Addresses may have changed hands, so all are taken away before any is given.
  const ofBerth = sightings.filter(({ marker }) => marker)
  for (const each of cases) await takeAddressesAway(each, ofBerth)

  const missing = new Set(differences.map(({ kind, server }) => kind === 'missing' && server?.id))
  const isSure = looks.every(({ problem }) => problem === null)
  const archives = new Map(looks.flatMap((look) => [...look.archives]))
  for (const each of cases) {
    const { server, sighting } = each
    if (sighting) await followMachine({ ...each, sighting }, pause)
    else if (missing.has(server.uuid)) await markGone(each, { isSure })
    await followArchives(each, archives)
  }

  const owned = new Set(cases.map(({ sighting }) => sighting))
  for (const sighting of sightings.filter((one) => !owned.has(one))) {
    await keepOutOfAllocation(db, sighting, (effect) => findings.ofMachine(sighting, effect))
  }
  await skipMissedBackups(db, cases)
  return findings
}

async function followMachine(each: SightedCase, pause: Pause): Promise<void> {
  const isInPlace = await followWhereabouts(each)
  await followSuspension(each, pause)
  if (isInPlace) await giveAddresses(each)
  await reserveOtherAddresses(each)
  if (isInPlace) await followSettings(each)
  await followSnapshots(each)
}

/** The servers of the paused nodes, and any whose VM has gone to one of them. All are locked. */
async function casesIn(db: Database, looks: Look[], findings: Findings): Promise<Case[]> {
  const heldNodes = new Set(looks.map(({ node }) => node.id))
  const byServer = new Map<string, Sighting[]>()
  for (const sighting of looks.flatMap((look) => look.sightings)) {
    const uuid = sighting.marker?.serverUuid
    if (uuid) byServer.set(uuid, [...(byServer.get(uuid) ?? []), sighting])
  }
  const rows = await servers(db)
    .where(
      sql<boolean>`(node_id = any(${[...heldNodes]}::int[]) or uuid::text = any(${[...byServer.keys()]}::text[]))`,
    )
    .orderBy('id')
    .forNoKeyUpdate()
    .execute()
  return rows.flatMap((server) => {
    const isHeld = heldNodes.has(server.node_id)
    const candidates = (byServer.get(server.uuid) ?? []).filter(
      (sighting) => isHeld || cannotBeAtHome(server, sighting),
    )
    const sighting = likeliest(server, candidates)
    if (!isHeld && !sighting) return []
    const listedOn = isHeld || !sighting ? server.node_id : sighting.node.id
    return [{ db, server, sighting, will: (effect) => findings.ofServer(server, listedOn, effect) }]
  })
}

/** A move that was cut short may have left the VM on two nodes, and a change of VMID its marker on two VMs. */
function likeliest(server: ServerRow, candidates: Sighting[]): Sighting | null {
  const rank = ({ node, machine }: Sighting): number =>
    4 * Number(machine.vmid === server.vmid) +
    2 * Number(machine.power === 'running') +
    Number(node.id === server.node_id)
  return candidates.toSorted((a, b) => rank(b) - rank(a))[0] ?? null
}

/** The lost database has made them, and each would push an older one out. */
async function skipMissedBackups(db: Database, cases: Case[]): Promise<void> {
  const ids = new Set(cases.map(({ server }) => server.id))
  const due = db.query.selectFrom('backup_schedules').selectAll().where('next_run_at', '<=', NOW)
  for (const schedule of (await due.execute()).filter(({ server_id }) => ids.has(server_id))) {
    await db.query
      .updateTable('backup_schedules')
      .set({ next_run_at: nextRunAfter(new Date(), schedule) })
      .where('server_id', '=', schedule.server_id)
      .execute()
  }
}
