/** A server runs one operation at a time. This is how a request gets its turn. */

import { setTimeout as sleep } from 'node:timers/promises'
import type { Database } from '../../database/database.ts'
import { NODE_UNREACHABLE } from '../../http/error-handler.ts'
import { nodeUnavailable } from '../../http/refusals.ts'
import {
  isBrief,
  type OperationRow,
  operationRow,
  runningOperation,
} from '../../jobs/operations.ts'
import type { Services } from '../../services.ts'
import { outageOf } from '../nodes/store.ts'
import type { Actor } from '../sessions/actor.ts'
import { type Intent, serverFor } from './access.ts'
import type { ServerRow } from './store.ts'

const LOOK_AGAIN_MS = 40

/**
 * Runs `work` in a transaction that holds the server. It first waits out a brief operation, which
 * the caller could not see and so must not be refused for.
 */
export async function withServer<T>(
  { db, timing }: Services,
  actor: Actor,
  serverId: string,
  intent: Intent,
  work: (server: ServerRow) => Promise<T>,
): Promise<T> {
  const giveUpAt = Date.now() + timing.edit
  for (;;) {
    const done = await db.transaction(async () => {
      const server = await serverFor(db, actor, serverId, intent, { lock: true })
      const running = await runningOperation(db, server.id)
      if (!running || !isBrief(running) || Date.now() > giveUpAt) {
        return { result: await work(server) }
      }
      await requireNode(db, server)
      return null
    })
    if (done) return done.result
    await sleep(LOOK_AGAIN_MS)
  }
}

/** Gives the operation as it is when it ends or, at the latest, at that time. */
export async function awaitOperation(
  db: Database,
  operationId: number,
  until: number,
): Promise<OperationRow> {
  for (;;) {
    const operation = await operationRow(db, operationId)
    if (operation.finished_at !== null || Date.now() > until) return operation
    await sleep(LOOK_AGAIN_MS)
  }
}

/** Answers 503 at once while the server's node is known to be down. */
export async function requireNode(db: Database, server: ServerRow): Promise<void> {
  if ((await outageOf(db, server.node_id)) !== null) throw nodeUnavailable(NODE_UNREACHABLE)
}
