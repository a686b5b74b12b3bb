import { type Selectable, sql } from 'kysely'
import type { Database } from '../../database/database.ts'
import type { Tables } from '../../database/tables/index.ts'
import type { SimulatedNode } from '../../simulator/index.ts'

export type NodeView = Pick<SimulatedNode, 'nodeName' | 'machines' | 'archives' | 'firewallOf'>

export interface ServerRecord extends Selectable<Tables['servers']> {
  /** The kind of its unfinished operation. */
  running: string | null
  /** Whether an operation has told the admins that it could not clean up after itself. */
  admitsLeftovers: boolean
  addresses: string[]
  releasing: string[]
  isos: string[]
  snapshots: { uuid: string; state: string; failure: string | null }[]
  backups: { uuid: string; state: string; node_id: number; deleted_at: string | null }[]
}

export interface Records {
  installation: string
  servers: ServerRecord[]
  /** VMs that a server gave up for an adopted one, and that Berth has told the admins to see to. */
  handedBack: number[]
}

export async function readRecords(db: Pick<Database, 'query'>): Promise<Records> {
  const { id } = await db.query.selectFrom('installation').select('id').executeTakeFirstOrThrow()
  const { rows } = await sql<ServerRecord>`
    select servers.*,
      (select kind from operations where server_id = servers.id and finished_at is null) as running,
      exists (
        select from operations where server_id = servers.id and detail like '%Cleaning up failed%'
      ) as "admitsLeftovers",
      array(
        select host(address) from addresses where server_id = servers.id order by position
      ) as addresses,
      array(select host(address) from addresses where releasing_from = servers.id) as releasing,
      array(select file_name from isos where id = any(iso_ids)) as isos,
      (select coalesce(jsonb_agg(snapshots), '[]') from snapshots where server_id = servers.id)
        as snapshots,
      (select coalesce(jsonb_agg(backups), '[]') from backups where server_id = servers.id)
        as backups
    from servers order by id`.execute(db.query)
  const warnings = await db.query
    .selectFrom('activity')
    .select(sql<number>`split_part(summary, ' ', 2)::int`.as('vmid'))
    .where('event', '=', 'server.adopt')
    .where('summary', 'like', 'VM % was not stopped%')
    .execute()
  return { installation: id, servers: rows, handedBack: warnings.map(({ vmid }) => vmid) }
}
