/** How a move ends in the database. Both run in the transaction that ends its operation. */

import { sql } from 'kysely'
import { type Database, json } from '../../database/database.ts'
import { latestOperation } from '../../jobs/operations.ts'
import { reasonFor } from '../../jobs/verdict.ts'
import { record } from '../activity/store.ts'
import { afterMove } from '../bandwidth/accounting.ts'
import { announce, serverChange } from '../events/changes.ts'
import { nodeRow } from '../nodes/store.ts'
import { SETTINGS } from '../servers/aspects/index.ts'
import { requestSync } from '../servers/aspects/stale.ts'
import { type ServerRow, saveServer, serverRow } from '../servers/store.ts'
import { emitServerEvent } from '../webhooks/events.ts'
import { twinOfIso } from './holds.ts'
import { countDeparture, markStuck } from './maintenance-store.ts'

const NOT_MOVING = { moving_to: null, is_move_unsettled: false }

/** Its backups go along: all, which a move makes sure of, or only those of these ids. */
export async function arrive(
  db: Database,
  { id }: ServerRow,
  nodeId: number,
  backupIds?: number[],
): Promise<void> {
  const server = await serverRow(db, id)
  const [from, to] = [await nodeRow(db, server.node_id), await nodeRow(db, nodeId)]
  await rehome(db, server, nodeId)
  // The archives of deleted and failed ones are still swept from where they were made.
  await db.query
    .updateTable('backups')
    .set({ node_id: to.id })
    .where((is) => is.and({ server_id: id, state: 'succeeded' as const }))
    .where('deleted_at', 'is', null)
    .$if(backupIds !== undefined, (all) => all.where('id', '=', sql<number>`any(${backupIds})`))
    .execute()
  // Without a server, an entry is for admins alone, so it may name the nodes.
  const summary = `Moved the server ${server.name} from ${from.name} to ${to.name}`
  await record(db, null, { event: 'node.move', summary })
}

/** Records that the VM is on that node now, whoever took it there. */
export async function rehome(db: Database, server: ServerRow, nodeId: number): Promise<void> {
  const to = await nodeRow(db, nodeId)
  // Its addresses follow by their foreign key.
  await saveServer(db, server.id, {
    ...NOT_MOVING,
    node_id: to.id,
    cluster_id: to.cluster_id,
    iso_ids: sql`array_remove(array(
      select ${twinOfIso(to.id)} from isos
      where id = any(iso_ids) order by array_position(iso_ids, id)), null)`,
    meter: json(afterMove(server.meter, Date.now())),
    meter_tried_at: new Date(0),
  })
  await requestSync(db, server, SETTINGS)
  await countDeparture(db, server)

  await record(db, null, {
    event: 'server.move',
    summary: 'Moved the server to another node',
    server,
    changed: ['node', 'address', 'iso'],
  })
  await announce(db, serverChange(server, 'server-state'), serverChange(server, 'iso'))
  await emitServerEvent(db, 'server.moved', server, { from_node_id: server.node_id })
}

export async function stay(db: Database, server: ServerRow, nodeId: number): Promise<void> {
  await saveServer(db, server.id, NOT_MOVING)
  const summary = 'Could not move the server to another node'
  await record(db, null, { event: 'server.move', summary, server, failed: true, changed: ['node'] })

  const operation = await latestOperation(db, server.id)
  if (!operation) return
  const { cancelled_by, detail, failure } = operation
  const message =
    (cancelled_by === null && detail) || reasonFor({ isAdmin: true }, failure) || summary
  const reasons = [{ node: (await nodeRow(db, nodeId)).name, message }]
  // Only an admin tries again: each attempt may copy a whole disk.
  await markStuck(db, server, { reasons, operation_id: operation.id, retryInMs: null })
}
