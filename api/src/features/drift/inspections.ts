/** When each VM is inspected. It is all in the database, so any process carries on where another stopped. */

import { randomUUID } from 'node:crypto'
import { type Selectable, sql, type UpdateObject } from 'kysely'
import { type Database, fromNow, NOW } from '../../database/database.ts'
import type { InspectionTable } from '../../database/tables/drift.ts'
import type { Tables } from '../../database/tables/index.ts'
import type { Survey } from '../../drivers/driver.ts'
import type { Services } from '../../services.ts'
import type { NodeRow } from '../nodes/store.ts'

/** After one survey of a node. Each kind has its own share, so that neither starves the other. */
const MOST_INSPECTIONS = { urgent: 9, routine: 3 }

/** One VMID on one node. */
export interface Slot {
  node_id: number
  vmid: number
}

export type Inspection = Selectable<InspectionTable>

/**
 * First those with a hint of a change: a new outline, a VM that has left or arrived, or the end of
 * an operation that failed or may have mended something. Then the unsettled ones, then the rest.
 * None that an operation is at work on.
 */
export async function dueVmids(
  { db, timing }: Services,
  node: NodeRow,
  outlines: Survey['outlines'],
  isUrgentOnly: boolean,
): Promise<number[]> {
  const { rows } = await sql<{ vmid: number }>`
    with slots as (
      select slot.vmid, looked_at,
        is_settled is false and looked_at <= ${fromNow(-timing.reinspect)} as is_left_over,
        case
          when seen.vmid is not null then seen.outline is distinct from slot.outline
          when own.id is not null then slot.outline is null
          else exists (
            select from servers where cluster_id = ${node.cluster_id} and servers.vmid = slot.vmid)
        end or coalesce(
          latest.finished_at > coalesce(looked_at, 'epoch')
            and (latest.state = 'failed' or not is_settled), false) as has_hint
      from (
        select vmid, max(outline) as outline from (
          select * from unnest(${[...outlines.keys()]}::int[], ${[...outlines.values()]}::text[])
          union all select vmid, null from servers where node_id = ${node.id} and machine = 'made'
          union all select vmid, null from inspections where node_id = ${node.id}
        ) as known (vmid, outline) group by vmid
      ) as slot
      left join inspections as seen on seen.node_id = ${node.id} and seen.vmid = slot.vmid
      left join servers as own on own.node_id = ${node.id} and own.vmid = slot.vmid
      left join lateral (
        select state, finished_at from operations where server_id = own.id order by id desc limit 1
      ) as latest on true
      where latest.state is null or latest.finished_at is not null
    )
    (select vmid from slots where has_hint or is_left_over
      order by has_hint desc, looked_at, vmid limit ${MOST_INSPECTIONS.urgent})
    union all
    (select vmid from slots
      where not (has_hint or is_left_over)
        and (looked_at is null or looked_at <= ${fromNow(-timing.inspect)})
      order by looked_at nulls first, vmid limit ${isUrgentOnly ? 0 : MOST_INSPECTIONS.routine})
  `.execute(db.query)
  return rows.map(({ vmid }) => vmid)
}

/** Supersedes any look that is under way. Gives nothing if the node has been deleted. */
export function beginLook(
  db: Database,
  slot: Slot,
  outline?: string | null,
): Promise<Inspection | undefined> {
  return upsert(db, slot, {
    look: randomUUID(),
    looked_at: NOW,
    is_settled: false,
    ...(outline !== undefined && { outline }),
  })
}

/** For the next survey. A look that is under way began too early, so it is superseded. */
export function askForInspection(db: Database, slot: Slot): Promise<Inspection | undefined> {
  return upsert(db, slot, { look: null, looked_at: new Date(0), is_settled: false })
}

function upsert(
  db: Database,
  { node_id, vmid }: Slot,
  changes: UpdateObject<Tables, 'inspections'>,
): Promise<Inspection | undefined> {
  return db.transaction(async () => {
    await sql`
      insert into inspections (node_id, vmid)
      select id, ${vmid} from nodes where id = ${node_id} for key share
      on conflict do nothing
    `.execute(db.query)
    return saveInspection(db, { node_id, vmid }, changes)
  })
}

/** Holds it until the transaction ends, after its node and its server. */
export function lockInspection(
  db: Database,
  { node_id, vmid }: Slot,
): Promise<Inspection | undefined> {
  const row = db.query.selectFrom('inspections').selectAll()
  return row
    .where((is) => is.and({ node_id, vmid }))
    .forUpdate()
    .executeTakeFirst()
}

export function saveInspection(
  db: Database,
  { node_id, vmid }: Slot,
  changes: UpdateObject<Tables, 'inspections'>,
): Promise<Inspection | undefined> {
  return db.query
    .updateTable('inspections')
    .set(changes)
    .where((is) => is.and({ node_id, vmid }))
    .returningAll()
    .executeTakeFirst()
}

/** With its findings. For when what Berth knew of that VMID no longer holds. */
export async function dropInspection(db: Database, { node_id, vmid }: Slot): Promise<void> {
  await db.query
    .deleteFrom('inspections')
    .where((is) => is.and({ node_id, vmid }))
    .execute()
}
