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
import { Timetable } from './timetable.ts'

/** Between the rounds of two nodes. A hundred at once would make turns and requests wait. */
const STAGGER_MS = 20
/** Of the database's. However far behind the rounds are, turns and requests have the rest. */
const CONNECTIONS = 4

type LeasedNode = NodeRow & {
  hold: NodeHold
  /** Whether any of its servers is looked at or moving, and so needs more than the surveys. */
  is_lively: boolean
}

/**
 * Reads the state of nodes and VMs into the database, where every viewer finds it. A lease gives
 * each cluster to one process, so the load on a node does not grow with processes or browsers.
 */
export async function startWatcher(services: Services): Promise<Stoppable> {
  const { db, log, queue, timing } = services
  const holder = randomUUID()
  const stopping = new AbortController()
  const rounds = new Map<number, Promise<void>>()
  const reconciling = new Map<number, Promise<void>>()
  const behindWithMeters = new Set<number>()
  const timetable = new Timetable(timing)
  const sparingly = db.ration(CONNECTIONS)

  /** Beside the rounds, whose readings must not wait for it. */
  function startReconciling(node: NodeRow, { outlines }: Survey): void {
    if (timing.inspect === Infinity || reconciling.has(node.id)) return
    const mayAct = async (): Promise<boolean> =>
      !stopping.signal.aborted && (await holdsLease(db, holder, node.id))
    const running = reconcile(
      services,
      node,
      { outlines, mayAct },
      { isUrgentOnly: queue.rush.isOn },
    )
      .catch((err: unknown) => log.error({ err, nodeId: node.id }, 'reconciling a node failed'))
      .finally(() => reconciling.delete(node.id))
    reconciling.set(node.id, running)
  }

  async function round(node: LeasedNode, place: number): Promise<void> {
    if (node.hold === 'node') {
      timetable.noteSilence(node.id)
      return markOffline(db, node, NODE_IS_HELD)
    }
    const enforces = node.hold === null
    const startedAt = Date.now()
    const survey =
      timetable.isSurveyDue(node.id) && !(queue.rush.isOn && timetable.leaveOutSurvey(node.id))
    if (!survey && !node.is_lively && !behindWithMeters.has(node.id)) return
    if (survey && enforces) await resetUsage(db, node.id)
    const answer = await watchNode(services, node, { survey, signal: stopping.signal })
    if (!answer) return timetable.noteSilence(node.id)
    if (survey) timetable.noteSurvey(node.id, place, startedAt)
    if (survey && timetable.claimAnnouncement()) await announce(db, { resource: 'node' })

    // A running VM's counters can be read later. Those of one that is moving may end at any moment.
    const meters = enforces && (node.is_lively || !queue.rush.isOn)
    if (meters && (await collectTraffic(services, node.id))) behindWithMeters.add(node.id)
    else behindWithMeters.delete(node.id)
    if (enforces && answer.survey) startReconciling(node, answer.survey)
    if (timetable.claimSample(node.id)) await recordAverages(services, node.id)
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
      const running = sparingly(() => round(node, place))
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
    select nodes.*, ${holdOn(sql.ref('nodes.id'))} as hold, nodes.id in (
      select node_id from servers where moving_to is not null
      union all
      select node_id from servers
      where id = any(array(select server_id from server_readings where watched_until > now()))
    ) as is_lively
    from nodes join leased using (cluster_id)
    order by nodes.id
  `.execute(db.query)
  return rows
}
