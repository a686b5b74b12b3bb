/** What the database says, and so the same from every process. Labels are ids and fixed words. */

import { SERVER_STATUSES } from '@berth/contracts'
import { type RawBuilder, sql } from 'kysely'
import { Gauge, Registry } from 'prom-client'
import type { Database } from '../database/database.ts'
import { IS_FREE } from '../features/ipam/address-store.ts'
import { LONGEST_QUEUE_WAIT } from '../jobs/queue-wait.ts'

/** A row for each series: its `value`, and a column for each label. */
type Rows = RawBuilder<{ value: number } & Record<string, string | number>>

const secondsSince = (moment: string): RawBuilder<number> =>
  sql`coalesce(extract(epoch from now() - ${sql.raw(moment)}), 0)::float8`

const WEBHOOK_BACKLOG = sql`
  from webhooks left join webhook_deliveries as waiting
    on webhook_id = webhooks.id and waiting.state = 'pending'
  group by webhooks.id`

const GAUGES: Record<string, [help: string, rows: Rows]> = {
  processes: [
    'Live processes.',
    sql`select role, count(id) as value
      from unnest(array['all', 'api', 'worker']) as roles (role)
      left join (select id, role from processes where expires_at > now()) as live using (role)
      group by role`,
  ],
  event_streams: [
    'Open event streams.',
    sql`select count(*) as value from event_streams where expires_at > now()`,
  ],
  consoles: [
    'Open consoles, with those through coterms.',
    sql`select count(*) as value from consoles where redeemed_at is not null and expires_at > now()`,
  ],
  operations_running: [
    'Operations that have not ended.',
    sql`select kind, state, count(*) as value from operations where finished_at is null
      group by kind, state`,
  ],
  operations_overdue: [
    'Operations that are past their deadline.',
    sql`select count(*) as value from operations where finished_at is null and deadline_at < now()`,
  ],
  operations_last_hour: [
    'Operations that ended in the last hour.',
    sql`select kind, state as outcome, count(*) as value from operations
      where finished_at > now() - interval '1 hour' group by kind, state`,
  ],
  queue_wait_seconds: [
    'How long the longest due turn of an operation has waited for a worker.',
    sql`select ${LONGEST_QUEUE_WAIT} as value`,
  ],
  drift_findings: [
    'Differences between the nodes and the database that no admin has dismissed.',
    sql`select kind, count(*) as value from findings where dismissed_by is null group by kind`,
  ],
  paused_after_restore: [
    'Whether the panel, or any node, waits for an admin to accept a restore.',
    sql`select (exists (select from recovery) or exists (select from held_nodes))::int as value`,
  ],
  node_up: [
    'Whether the node answered its last survey.',
    sql`select node_id as node, online::int as value from node_health`,
  ],
  servers: [
    'Servers by status.',
    sql`select wanted as status, count(id) as value
      from unnest(${['usable', ...SERVER_STATUSES]}::text[]) as wanted
      left join servers on coalesce(servers.status, 'usable') = wanted group by wanted`,
  ],
  addresses_free: [
    'Free addresses, for each family that a pool has.',
    sql`select pool_id as pool, 'ipv' || family(address) as family,
        count(*) filter (where ${IS_FREE}) as value
      from addresses group by pool_id, family(address)`,
  ],
  mail_waiting: ['Mails in the outbox.', sql`select count(*) as value from outbox`],
  mail_wait_seconds: [
    'The age of the oldest of them.',
    sql`select ${secondsSince('min(created_at)')} as value from outbox`,
  ],
  webhook_deliveries_waiting: [
    'Deliveries that a webhook has not taken yet.',
    sql`select webhooks.id as webhook, count(waiting.id) as value ${WEBHOOK_BACKLOG}`,
  ],
  webhook_wait_seconds: [
    'The age of the oldest of them.',
    sql`select webhooks.id as webhook, ${secondsSince('min(waiting.created_at)')} as value
      ${WEBHOOK_BACKLOG}`,
  ],
}

export async function readInstallation(db: Database): Promise<Registry> {
  const registry = new Registry()
  for (const [name, [help, query]] of Object.entries(GAUGES)) {
    const { rows } = await query.execute(db.query)
    if (!rows[0]) continue
    const labelNames = Object.keys(rows[0]).filter((column) => column !== 'value')
    const gauge = new Gauge({ name: `berth_${name}`, help, labelNames, registers: [registry] })
    for (const { value, ...labels } of rows) gauge.set(labels, value)
  }
  return registry
}
