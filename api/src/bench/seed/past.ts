/** What the seeded servers have been through in 80 days, all within the time that it is kept. */

import { type RawBuilder, sql } from 'kysely'
import { type Database, json } from '../../database/database.ts'
import { PER_NODE } from './population.ts'

const PER_SERVER = {
  activity: PER_NODE.activity / PER_NODE.servers,
  operations: 10,
  deliveries: 10,
  backups: 3,
}

const HAPPENINGS = [
  { event: 'auth.login', summary: 'Signed in', of: 'account' },
  { event: 'server.power', summary: 'Restarted the server' },
  { event: 'server.console', summary: 'Opened the console of the server' },
  { event: 'backup.create', summary: 'Made the backup “Nightly” of the server' },
  { event: 'backup.delete', summary: 'Deleted the backup “Nightly” of the server' },
]

/** Round by round, so that each server's rows lie scattered, as they would. */
export async function insertPast(db: Database, webhookId: number): Promise<void> {
  const rounds = (count: number, days = 80): RawBuilder<unknown> => sql`
    generate_series(1, ${count}::int) as round cross join servers cross join lateral (
      select now() - interval '1 second' * ${days * 86_400}::int * (
        1 - (round - 1 + servers.id::float8 / (select max(id) from servers)) / ${count}::int) as at
    ) as moment`
  for (const statement of [
    sql`
      insert into activity (event, summary, outcome, actor_id, actor_name, ip, user_id, server_id,
        server_name, created_at)
      select what->>'event', what->>'summary', 'success', user_id, users.name,
        '198.51.100.' || user_id % 250, user_id,
        case when what->'of' is null then servers.id end,
        case when what->'of' is null then servers.name end, at
      from ${rounds(PER_SERVER.activity)} join users on users.id = user_id,
        lateral (select ${json(HAPPENINGS)}->((round + servers.id) % ${HAPPENINGS.length}::int) as what) as happening
      order by round, servers.id`,
    sql`
      insert into operations (server_id, kind, input, state, steps, position, failed_position,
        failure, turn_expires_at, deadline_at, created_at, finished_at, started_by)
      select id, 'power', '{"action": "restart"}',
        case when has_failed then 'failed' else 'succeeded' end, '{power}', (not has_failed)::int,
        case when has_failed then 0 end, case when has_failed then 'The node refused.' end,
        at, at, at - interval '5 seconds', at, 'Administrator'
      from ${rounds(PER_SERVER.operations)}, lateral (select (id + round * 7) % 100 = 0 as has_failed) as luck
      order by round, id`,
    sql`
      insert into backups (server_id, node_id, storage, vmid, image, disks, name, mode, compression,
        locked, scheduled, state, size, created_at, completed_at)
      select id, node_id, 'backups', vmid, image, disks, 'Nightly ' || round, 'snapshot', 'zstd',
        false, false, 'succeeded', 858993459, at, at
      from ${rounds(PER_SERVER.backups)} order by round, id`,
    sql`insert into snapshots (server_id, name, state) select id, 'Before the upgrade', 'ready' from servers`,
    sql`
      insert into webhook_deliveries (webhook_id, message_id, event, subject, payload, state, due_at, created_at)
      select ${webhookId}, 'msg_' || md5(round || name), 'server.updated', name,
        json_build_object('type', 'server.updated', 'data', json_build_object('uuid', uuid))::text,
        'succeeded', at, at
      from ${rounds(PER_SERVER.deliveries, 25)} order by round, id`,
  ]) {
    await statement.execute(db.query)
  }
}
