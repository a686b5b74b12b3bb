/** The differences that wait for an admin. */

import { isDeepStrictEqual } from 'node:util'
import type { Difference } from '@berth/contracts'
import type { Selectable } from 'kysely'
import { type Database, json } from '../../database/database.ts'
import type { FindingTable } from '../../database/tables/drift.ts'
import { record } from '../activity/store.ts'
import { announce, serverChange } from '../events/changes.ts'
import type { ServerRow } from '../servers/store.ts'
import { askForInspection, type Slot } from './inspections.ts'

export type FindingRow = Selectable<FindingTable>

export type Report = Difference & { obstacle?: string }

const SUMMARIES: Record<Difference['kind'], (found: Difference, name?: string) => string> = {
  missing: ({ vmid, node }, name) => `VM ${vmid} of the server ${name} is gone from ${node.name}`,
  foreign: ({ vmid }, name) => `Blocked the server ${name}, since VM ${vmid} lacks its marker`,
  moved: ({ moved_to }, name) => `Cannot follow the server ${name} to ${moved_to?.name}`,
  elsewhere: ({ vmid, node }, name) => `VM ${vmid} of the server ${name} has left ${node.name}`,
  settings: (_, name) => `The VM of the server ${name} does not have its settings`,
  disk: (_, name) => `The disk of the server ${name} was enlarged outside the panel`,
  started: (_, name) => `The suspended server ${name} is running`,
  overfull: ({ node }, name) =>
    `The server ${name} was moved to ${node.name}, which lacks the room`,
  stray: ({ vmid, node }) => `VM ${vmid} on ${node.name} has this panel's marker, but no server`,
  copy: ({ vmid, node }, name) => `VM ${vmid} on ${node.name} is a copy of the server ${name}`,
}

export function findingsAt(db: Database, { node_id, vmid }: Slot): Promise<FindingRow[]> {
  const rows = db.query.selectFrom('findings').selectAll()
  return rows.where((is) => is.and({ node_id, vmid })).execute()
}

/** The settings in which a VM is known to differ, and that the reconciler has left so. */
export async function settingsLeftAt(db: Database, slot: Slot): Promise<string[]> {
  const finding = (await findingsAt(db, slot)).find(({ kind }) => kind === 'settings')
  return finding?.details.settings.map(({ name }) => name) ?? []
}

/**
 * Makes these the slot's findings. One that was there keeps its age, and stays dismissed unless its
 * settings differ anew. Call it with the inspection locked. Gives whether any is not dismissed.
 */
export async function replaceFindings(
  db: Database,
  { node_id, vmid }: Slot,
  server: ServerRow | undefined,
  reports: Report[],
): Promise<boolean> {
  const before = await findingsAt(db, { node_id, vmid })
  const server_id = server?.id ?? null
  const isSame = (row: FindingRow, { kind }: Report): boolean =>
    row.kind === kind && row.server_id === server_id

  for (const row of before.filter((each) => !reports.some((report) => isSame(each, report)))) {
    await db.query.deleteFrom('findings').where('id', '=', row.id).execute()
    await announce(db, { resource: 'drift' })
    if (row.kind !== 'foreign' || !server || row.server_id !== server.id) continue
    const summary = `The server ${server.name} is no longer blocked`
    await record(db, null, { event: 'drift.unblock', summary })
    await announce(db, serverChange(server))
  }

  let isOpen = false
  for (const report of reports) {
    const { kind, moved_to, settings, machine, obstacle = null } = report
    const details = { moved_to, settings, machine }
    const known = before.find((row) => isSame(row, report))
    const dismissed_by = isDeepStrictEqual(known?.details.settings, settings)
      ? (known?.dismissed_by ?? null)
      : null
    isOpen ||= dismissed_by === null
    if (isDeepStrictEqual(known?.details, details) && known?.obstacle === obstacle) continue

    const values = { details: json(details), obstacle, dismissed_by }
    await db.query
      .insertInto('findings')
      .values({ node_id, vmid, kind, server_id, ...values })
      .onConflict((conflict) => conflict.columns(['node_id', 'vmid', 'kind']).doUpdateSet(values))
      .execute()
    await announce(db, { resource: 'drift' })
    if (known) continue
    // Not filed under the server, whose owner is told nothing of a node's.
    const summary = SUMMARIES[kind](report, report.server?.name)
    await record(db, null, { event: 'drift.report', summary, failed: true })
  }
  return isOpen
}

/** An admin who forgets a server keeps its VM on purpose, so that stray starts out dismissed. */
export async function expectStray(db: Database, server: ServerRow, admin: string): Promise<void> {
  if (server.machine === 'none') return
  const { node_id, vmid } = server
  await askForInspection(db, server)
  const details = json({ moved_to: null, settings: [], machine: null })
  await db.query
    .insertInto('findings')
    .values({ node_id, vmid, kind: 'stray', details, dismissed_by: admin })
    .onConflict((conflict) =>
      conflict
        .columns(['node_id', 'vmid', 'kind'])
        .doUpdateSet({ server_id: null, dismissed_by: admin }),
    )
    .execute()
}
