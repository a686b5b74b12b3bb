/** Moves the servers off nodes in maintenance. All its state is in the database. */

import type { LeavingServer } from '@berth/contracts'
import { sql } from 'kysely'
import type { Database } from '../../database/database.ts'
import { Refusal } from '../../http/refusals.ts'
import { repeat, type Stoppable } from '../../repeat.ts'
import type { Services } from '../../services.ts'
import { nodeRow } from '../nodes/store.ts'
import { lockServer, type ServerQuery, type ServerRow, servers } from '../servers/store.ts'
import { type Check, checkTargets } from './check.ts'
import { lockWithNodes } from './holds.ts'
import { markStuck } from './maintenance-store.ts'
import { beginMove } from './start.ts'

/** From one node. More would only share its network and its disks. */
const MOVES_AT_ONCE = 2
/** For one node in one round, so that one with many stuck servers does not hold up the others. */
const CHECKS_A_ROUND = 8

/** Safe in many processes at once: a move begins only if it is still due under the locks. */
export function startEvacuating(services: Services): Stoppable {
  const { db, log, timing } = services
  const stopping = new AbortController()
  const rounds = repeat(log, timing.watch, async () => {
    const nodes = db.query
      .selectFrom('maintenances')
      .select('node_id')
      .where('moves_servers', '=', true)
    const evacuations = (await nodes.execute()).map(({ node_id: nodeId }) =>
      evacuate(services, nodeId, stopping.signal).catch((err: unknown) =>
        log.error({ err, nodeId }, 'moving servers off a node failed'),
      ),
    )
    await Promise.all(evacuations)
  })
  return {
    stop(): Promise<void> {
      stopping.abort()
      return rounds.stop()
    },
  }
}

async function evacuate(services: Services, nodeId: number, signal: AbortSignal): Promise<void> {
  const { db } = services
  for (let checks = 0; checks < CHECKS_A_ROUND; checks++) {
    // The largest first, while the other nodes still have the most room.
    const next = dueServers(db, nodeId).orderBy('memory', 'desc').orderBy('id').limit(1)
    const server = await next.executeTakeFirst()
    if (!server) return
    const { location_id } = await nodeRow(db, nodeId)
    const check = await checkTargets(services, server, { location_id })
    // A shutdown cuts the nodes' answers short, which is no reason against the server.
    if (signal.aborted) return
    await db
      .transaction(() => actOn(services, server, check))
      .catch((error: unknown) => {
        // Something changed after the check. The next one sees it.
        if (!(error instanceof Refusal)) throw error
      })
  }
}

async function actOn(services: Services, seen: ServerRow, check: Check): Promise<void> {
  const { db, timing } = services
  const target = check.refusal
    ? null
    : check.targets.find(({ obstacles }) => obstacles.length === 0)
  await (target ? lockWithNodes(db, seen.id, target.node.id) : lockServer(db, seen.id))
  const server = await dueServers(db, seen.node_id).where('id', '=', seen.id).executeTakeFirst()
  if (!server || check.refusal?.body.code === 'server_busy') return
  if (target) return beginMove(services, null, server, target.node.id)
  const reasons = reasonsIn(check)
  return markStuck(db, server, { reasons, operation_id: null, retryInMs: timing.moveRetry })
}

function reasonsIn({ refusal, targets }: Check): LeavingServer['reasons'] {
  if (refusal) return [{ node: null, message: refusal.message }]
  if (targets.length === 0) return [{ node: null, message: 'Its location has no other node.' }]
  return targets.flatMap(({ node, obstacles }) =>
    obstacles.map((message) => ({ node: node.name, message })),
  )
}

/** A busy server waits, and all do while their node is down or has enough moves under way. */
function dueServers(db: Database, nodeId: number): ServerQuery {
  return servers(db).where(sql<boolean>`
    node_id = ${nodeId}
    and exists (select from maintenances where node_id = ${nodeId} and moves_servers)
    and not exists (select from node_health where node_id = ${nodeId} and not online)
    and (select count(moving_to) from servers where node_id = ${nodeId}) < ${MOVES_AT_ONCE}
    and not exists (select from operations where server_id = servers.id and finished_at is null)
    and not exists (
      select from stuck_servers
      where server_id = servers.id and (retry_at is null or retry_at > now()))`)
}
