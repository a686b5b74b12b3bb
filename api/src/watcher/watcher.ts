import { randomUUID } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'
import { sql } from 'kysely'
import { type Database, fromNow } from '../database/database.ts'
import type { Survey } from '../drivers/driver.ts'
import { collectTraffic, resetUsage } from '../features/bandwidth/collect.ts'
import { reconcile } from '../features/drift/reconcile.ts'
import { announce } from '../features/events/changes.ts'
import { recordAverages } from '../features/history/record.ts'
import type { NodeRow } from '../features/nodes/store.ts'
import { holdOn, NODE_IS_HELD, type NodeHold } from '../features/recovery/hold.ts'
import { repeatWhenDue, type Stoppable } from '../repeat.ts'
import type { Services } from '../services.ts'
import { holdsLease } from './lease.ts'
import { markOffline } from './node-health.ts'
import { watchNode } from './round.ts'

/** Between the rounds of two nodes. A hundred at once would make turns and requests wait. */
const STAGGER_MS = 20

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
  let announcedAt = 0

  /** To the nearest round, as none begins on the dot. */
  function isSurveyAgo(moment = 0): boolean {
    return Date.now() - moment >= timing.survey - timing.watch / 2
  }

  /** A node's second survey comes early by its `place`, so that they do not all share one round. */
  async function noteSurvey(node: NodeRow, place: number, startedAt: number): Promise<void> {
    const early = surveyedAt.has(node.id) ? 0 : (place * timing.watch) % timing.survey
    surveyedAt.set(node.id, startedAt - early)
    if (!isSurveyAgo(announcedAt)) return
    announcedAt = Date.now()
    await announce(db, { resource: 'node' })
  }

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

  async function round(node: LeasedNode, place: number): Promise<void> {
    if (node.hold === 'node') return markOffline(db, node, NODE_IS_HELD)
    const enforces = node.hold === null
    const startedAt = Date.now()
    const survey = isSurveyAgo(surveyedAt.get(node.id))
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
    if (survey) await noteSurvey(node, place, startedAt)
    if (enforces) await collectTraffic(services, node.id)
    if (startedAt - (sampledAt.get(node.id) ?? 0) < timing.sample) return
    sampledAt.set(node.id, startedAt)
    await recordAverages(services, node.id)
  }

  if (db.backend.exclusive) await db.query.deleteFrom('cluster_watchers').execute()
  const ticking = repeatWhenDue(log, timing.watch, async () => {
    const nodes = await leaseNodes(db, holder, timing.lease)
    const gapMs = Math.min(STAGGER_MS, timing.watch / nodes.length)
    const startedAt = Date.now()
    for (const [place, node] of nodes.entries()) {
      const earlyMs = startedAt + place * gapMs - Date.now()
      if (earlyMs > 0) await sleep(earlyMs)
      if (stopping.signal.aborted) break
      if (rounds.has(node.id)) continue
      // Not awaited: a node that hangs must not delay the others.
      const running = round(node, place)
        .catch((err: unknown) => log.error({ err, nodeId: node.id }, 'watching a node failed'))
        .finally(() => rounds.delete(node.id))
      rounds.set(node.id, running)
    }
    return Math.max(0, startedAt + timing.watch - Date.now())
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
    order by nodes.id
  `.execute(db.query)
  return rows
}
