/** Keeps the history of a node that keeps none, with one request and two queries for all its servers. */

import { sql } from 'kysely'
import { type Database, json } from '../../database/database.ts'
import { DriverError, type MachineRef } from '../../drivers/driver.ts'
import type { Totals } from '../../drivers/statistics.ts'
import type { Services } from '../../services.ts'
import { machineOf } from '../servers/machine-ref.ts'
import { type Sample, sharesBetween } from './averaging.ts'

const FIGURES = ['cpu_used', 'memory_used', 'network_in', 'network_out', 'disk_read', 'disk_write']

type NumberedSample = Sample & { server_id: number; samples: number }

export async function recordAverages(services: Services, nodeId: number): Promise<void> {
  try {
    const { statistics } = await services.drivers.forNode(nodeId)
    if (statistics.keepsHistory) return
    await takeSamples(services, nodeId, (machines) => statistics.totals(machines))
  } catch (error) {
    if (!(error instanceof DriverError)) throw error
    services.log.warn({ nodeId, reason: error.message }, 'usage could not be sampled')
  }
}

async function takeSamples(
  { db, installation }: Services,
  nodeId: number,
  readTotals: (machines: MachineRef[]) => Promise<Map<number, Totals>>,
): Promise<void> {
  const servers = await db.query
    .selectFrom('servers')
    .leftJoin('server_totals as last', 'last.server_id', 'servers.id')
    .select(['id', 'uuid', 'vmid', 'samples', 'last.node_id', 'taken_at', 'totals'])
    .where('servers.node_id', '=', nodeId)
    .where('machine', '=', 'made')
    .execute()
  if (servers.length === 0) return
  const found = await readTotals(servers.map((server) => machineOf(installation, server)))
  const now = new Date()

  const taken = servers.flatMap(({ id: server_id, vmid, samples, node_id, taken_at, totals }) => {
    const fresh = found.get(vmid)
    if (!fresh) return []
    const next = { node_id: nodeId, taken_at: now, totals: fresh }
    const last = node_id !== null && taken_at && totals && { node_id, taken_at, totals }
    return {
      sample: { server_id, samples: (samples ?? 0) + 1, ...next },
      shares: last ? sharesBetween(last, next).map((share) => ({ server_id, ...share })) : [],
    }
  })
  await save(
    db,
    taken.map(({ sample }) => sample),
    taken.flatMap(({ shares }) => shares),
  )
}

/** Of two processes that began from the same sample, only the first is counted. */
async function save(db: Database, samples: NumberedSample[], shares: object[]): Promise<void> {
  // A slot that still holds the step of one lap ago starts afresh.
  const weight = sql`(case when stored.starts_at = excluded.starts_at then stored.seconds else 0 end)`
  const means = FIGURES.map((name) => sql.ref(name)).map(
    (
      figure,
    ) => sql`${figure} = (stored.${figure} * ${weight} + excluded.${figure} * excluded.seconds)
      / (${weight} + excluded.seconds)`,
  )
  await sql`
    with counted as (
      insert into server_totals as stored
      select fresh.* from jsonb_populate_recordset(null::server_totals, ${json(samples)}) as fresh
      join servers on servers.id = fresh.server_id
      order by fresh.server_id for key share of servers skip locked
      on conflict (server_id) do update
        set (samples, node_id, taken_at, totals) =
          (excluded.samples, excluded.node_id, excluded.taken_at, excluded.totals)
        where excluded.samples = stored.samples + 1
      returning server_id
    )
    insert into server_averages as stored
    select * from jsonb_populate_recordset(null::server_averages, ${json(shares)})
    where server_id in (select server_id from counted)
    on conflict (server_id, timeframe, slot) do update
      set starts_at = excluded.starts_at, seconds = ${weight} + excluded.seconds, ${sql.join(means)}
  `.execute(db.query)
}
