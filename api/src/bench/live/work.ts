/** What the scenarios with a worker share. */

import { setTimeout as sleep } from 'node:timers/promises'
import { type RawBuilder, sql } from 'kysely'
import type { Database } from '../../database/database.ts'
import { SECOND } from '../../durations.ts'
import type { SimulatedNode } from '../../simulator/index.ts'
import { DEFAULT_TIMING } from '../../timing.ts'
import type { Installation } from '../installation.ts'

export const SERVER_PASSWORD = 'Blue7~river of the benchmark'
const PATIENCE_MS = 180_000

/** Runs `work` once a worker has surveyed every node, and carries on watching them all. */
export async function withWorker<T>(site: Installation, work: () => Promise<T>): Promise<T> {
  const { db, nodes } = site
  await asIfWatchedAllAlong(db)
  await db.query.deleteFrom('cluster_watchers').execute()
  const startedAt = new Date()
  const worker = await site.startWorker()
  try {
    const seen = db.query.selectFrom('node_health').select('node_id')
    const lately = seen.where('last_seen_at', '>', startedAt)
    await until(
      'a survey of each node',
      async () => (await lately.execute()).length === nodes.length,
    )
    return await work()
  } finally {
    await worker.stop('SIGTERM')
  }
}

/** After a pause, every meter and inspection would be due at once. They come due evenly instead. */
async function asIfWatchedAllAlong(db: Database): Promise<void> {
  // The prime scatters a node's servers, whose ids are in a row, over the whole period.
  const within = (periodMs: number): RawBuilder<Date> =>
    sql`now() - id * 7919 % ${periodMs / SECOND}::int * interval '1 second'`
  await db.query
    .updateTable('servers')
    .set({ meter_tried_at: within(DEFAULT_TIMING.meter) })
    .execute()
  await sql`
    insert into inspections (node_id, vmid, looked_at, is_settled, outline)
    select node_id, vmid, ${within(DEFAULT_TIMING.inspect)}, true, concat_ws(',', cpu, memory, disk)
    from servers
    on conflict (node_id, vmid) do update set looked_at = excluded.looked_at, is_settled = true
  `.execute(db.query)
}

export function operationsEnded(db: Database): Promise<void> {
  const running = db.query.selectFrom('operations').select('id').where('finished_at', 'is', null)
  return until('every operation', async () => !(await running.limit(1).executeTakeFirst()))
}

/** `node` counts from 0. */
export function nodeAt({ nodes }: Installation, node: number): SimulatedNode {
  const found = nodes[node]
  if (!found) throw new Error(`There is no node ${node}.`)
  return found
}

/** The UUID of each node's first template, in the order of the nodes. */
export async function firstTemplates(db: Database): Promise<string[]> {
  const rows = await db.query
    .selectFrom('templates')
    .innerJoin('template_groups', 'template_groups.id', 'templates.group_id')
    .distinctOn('node_id')
    .select('templates.uuid')
    .orderBy('node_id')
    .orderBy('templates.id')
    .execute()
  return rows.map(({ uuid }) => uuid)
}

async function until(what: string, isSo: () => Promise<boolean>): Promise<void> {
  const giveUpAt = Date.now() + PATIENCE_MS
  while (!(await isSo())) {
    if (Date.now() > giveUpAt) throw new Error(`Gave up waiting for ${what}.`)
    await sleep(250)
  }
}
