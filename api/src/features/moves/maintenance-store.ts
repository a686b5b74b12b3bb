import type { LeavingServer, Maintenance } from '@berth/contracts'
import { sql } from 'kysely'
import { type Database, fromNow, json } from '../../database/database.ts'
import { alphabetical } from '../../http/list.ts'
import { announce } from '../events/changes.ts'
import type { ServerRow } from '../servers/store.ts'

const STATES_IN_ORDER = ['moving', 'stuck', 'waiting', 'staying']

export async function isInMaintenance(db: Database, nodeId: number): Promise<boolean> {
  const rows = db.query.selectFrom('maintenances').select('node_id').where('node_id', '=', nodeId)
  return (await rows.executeTakeFirst()) !== undefined
}

export async function maintenanceOf(db: Database, nodeId: number): Promise<Maintenance | null> {
  const rows = db.query.selectFrom('maintenances').selectAll().where('node_id', '=', nodeId)
  const row = await rows.executeTakeFirst()
  if (!row) return null
  const servers = await leavingServers(db, nodeId, row.moves_servers)
  return { ...row, since: row.since.toISOString(), servers }
}

/** With those that were already on their way to it, or it would look safe to switch off. */
async function leavingServers(
  db: Database,
  nodeId: number,
  areMoved: boolean,
): Promise<LeavingServer[]> {
  const { rows } = await sql<LeavingServer>`
    select uuid, uuid_short, servers.name, target.name as target,
      case when moving_to is not null then 'moving'
        when not ${areMoved} then 'staying'
        when stuck.server_id is null then 'waiting' else 'stuck' end as state,
      coalesce(stuck.reasons, '[]') as reasons,
      coalesce(move.id, stuck.operation_id) as operation_id
    from servers
    left join nodes as target on target.id = moving_to
    left join operations as move
      on move.server_id = servers.id and finished_at is null and kind = 'migrate'
    left join stuck_servers as stuck
      on stuck.server_id = servers.id and moving_to is null and ${areMoved}
    where servers.node_id = ${nodeId} or moving_to = ${nodeId}
    order by ${alphabetical('servers.name')}, servers.id
  `.execute(db.query)
  const rank = ({ state }: LeavingServer): number => STATES_IN_ORDER.indexOf(state)
  return rows.toSorted((a, b) => rank(a) - rank(b))
}

interface Stuck extends Pick<LeavingServer, 'reasons' | 'operation_id'> {
  /** Null waits for an admin. */
  retryInMs: number | null
}

/** Does nothing unless the server's node is in maintenance. Call it with the server locked. */
export async function markStuck(
  db: Database,
  server: ServerRow,
  { reasons, operation_id, retryInMs }: Stuck,
): Promise<void> {
  const retry_at = retryInMs === null ? null : fromNow(retryInMs)
  await sql`
    insert into stuck_servers (server_id, node_id, reasons, operation_id, retry_at)
    select ${server.id}, node_id, ${json(reasons)}, ${operation_id}, ${retry_at}
    from maintenances where node_id = ${server.node_id} for key share
    on conflict (server_id) do update
      set reasons = excluded.reasons, operation_id = excluded.operation_id, retry_at = excluded.retry_at
  `.execute(db.query)
  await announce(db, { resource: 'node' })
}

export async function countDeparture(db: Database, server: ServerRow): Promise<void> {
  await db.query
    .updateTable('maintenances')
    .set({ moved: sql`moved + 1` })
    .where('node_id', '=', server.node_id)
    .execute()
  await db.query.deleteFrom('stuck_servers').where('server_id', '=', server.id).execute()
}
