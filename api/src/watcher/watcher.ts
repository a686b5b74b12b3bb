import { randomUUID } from 'node:crypto'
import { sql } from 'kysely'
import { type Database, fromNow } from '../database/database.ts'
import type { Survey } from '../drivers/driver.ts'
import { collectTraffic, resetUsage } from '../features/bandwidth/collect.ts'
import { reconcile } from '../features/drift/reconcile.ts'
import { recordAverages } from '../features/history/record.ts'
import type { NodeRow } from '../features/nodes/store.ts'
import { holdOn, NODE_IS_HELD, type NodeHold } from '../features/recovery/hold.ts'
import { repeat, type Stoppable } from '../repeat.ts'
import type { Services } from '../services.ts'
import { holdsLease } from './lease.ts'
import { markOffline } from './node-health.ts'
import { watchNode } from './round.ts'

type LeasedNode = NodeRow & { hold: NodeHold }

/**
 * Reads the state of nodes and VMs into the database, where every viewer finds it. A lease gives
 * each cluster to one process, so the load on a node does not grow with processes or browsers.
 */
export async function startWatcher(services: Services): Promise<Stoppable> {
  const { db, log, timing } = services
  const holder = randomUUID()
  const stopping = new AbortController()
  const rounds = new Map<number, Promise<void>>()
  const reconciling = new Map<number, Promise<void>>()
  const surveyedAt = new Map<number, number>()
  const sampledAt = new Map<number, number>()

  /** Beside the rounds, whose readings must not wait for it. */
  function startReconciling(node: NodeRow, { outlines }: Survey): void {
    if (timing.inspect === Infinity || reconciling.has(node.id)) return
    const mayAct = async (): Promise<boolean> =>
      !stopping.signal.aborted && (await holdsLease(db, holder, node.id))
    const running = reconcile(services, node, { outlines, mayAct })
      .catch((err: unknown) => log.error({ err, nodeId: node.id }, 'reconciling a node failed'))
      .finally(() => reconciling.delete(node.id))
    reconciling.set(node.id, running)
  }

  async function round(node: LeasedNode): Promise<void> {
    if (node.hold === 'node') return markOffline(db, node, NODE_IS_HELD)
    const enforces = node.hold === null
    const startedAt = Date.now()
    const survey = startedAt - (surveyedAt.get(node.id) ?? 0) >= timing.survey
    if (survey && enforces) await resetUsage(db, node.id)
    const answered = await watchNode(services, node, {
      survey,
      signal: stopping.signal,
      onSurvey: (taken) => (enforces ? startReconciling(node, taken) : undefined),
    })
    if (!answered) {
      surveyedAt.delete(node.id)
      return
    }
    if (survey) surveyedAt.set(node.id, startedAt)
    if (enforces) await collectTraffic(services, node.id)
    if (startedAt - (sampledAt.get(node.id) ?? 0) < timing.sample) return
    sampledAt.set(node.id, startedAt)
    await recordAverages(services, node.id)
  }

  if (db.backend.exclusive) await db.query.deleteFrom('cluster_watchers').execute()
  const ticking = repeat(log, timing.watch, async () => {
    for (const node of await leaseNodes(db, holder, timing.lease)) {
      if (rounds.has(node.id)) continue
      // Not awaited: a node that hangs must not delay the others.
      const running = round(node)
        .catch((err: unknown) => log.error({ err, nodeId: node.id }, 'watching a node failed'))
        .finally(() => rounds.delete(node.id))
      rounds.set(node.id, running)
    }
  })

  return {
    async stop(): Promise<void> {
      stopping.abort()
      await ticking.stop()
      await Promise.all(rounds.values())
      await Promise.all(reconciling.values())
      await db.query.deleteFrom('cluster_watchers').where('holder', '=', holder).execute()
    },
  }
}

/** Renews this process's leases, takes any that are free, and gives the nodes that they cover. */
async function leaseNodes(db: Database, holder: string, leaseMs: number): Promise<LeasedNode[]> {
  const { rows } = await sql<LeasedNode>`
    with leased as (
      insert into cluster_watchers (cluster_id, holder, expires_at)
      select id, ${holder}::uuid, ${fromNow(leaseMs)} from clusters order by id for key share
      on conflict (cluster_id) do update
        set holder = excluded.holder, expires_at = excluded.expires_at
        where cluster_watchers.holder = excluded.holder or cluster_watchers.expires_at < now()
      returning cluster_id
    )
    select nodes.*, ${holdOn(sql.ref('nodes.id'))} as hold from nodes join leased using (cluster_id)
  `.execute(db.query)
  return rows
}
