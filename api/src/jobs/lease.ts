import { type UpdateObject, sql } from 'kysely'
import { fromNow } from '../database/database.ts'
import type { Tables } from '../database/tables/index.ts'
import { Fence } from '../drivers/fence.ts'
import type { Services } from '../services.ts'
import type { OperationRow } from './operations.ts'
import type { Lane, Turn } from './turn-queue.ts'

export type OperationChanges = UpdateObject<Tables, 'operations'>

/** The operation was cancelled, or given to another worker. Its former holder must stop at once. */
export class LeaseLost extends Error {
  override readonly name = 'LeaseLost'
}

/** The right to advance an operation for one turn. */
export class Lease {
  /** Each renewal opens it for a moment. The turn is played behind it. */
  readonly fence: Fence
  readonly #services: Services
  readonly #turn: Turn
  readonly #serverId: number

  private constructor(services: Services, turn: Turn, serverId: number) {
    this.fence = new Fence(services.timing.fence)
    this.#services = services
    this.#turn = turn
    this.#serverId = serverId
  }

  /** Null if the turn is over or taken, so a turn that was queued twice runs once. */
  static async take(services: Services, turn: Turn): Promise<Lease | null> {
    const taken = await services.db.query
      .updateTable('operations')
      .set({ turn_taken: true, turn_expires_at: fromNow(services.timing.lease) })
      .where((is) => is.and({ id: turn.operationId, turn: turn.turn, turn_taken: false }))
      .where('finished_at', 'is', null)
      .returning('server_id')
      .executeTakeFirst()
    return taken ? new Lease(services, turn, taken.server_id) : null
  }

  /** Saves the changes and extends the lease, or throws `LeaseLost`. */
  renew(changes: OperationChanges = {}): Promise<OperationRow> {
    return this.fence.reopenAfter(() => this.#extend(changes))
  }

  async #extend(changes: OperationChanges, { withServer = false } = {}): Promise<OperationRow> {
    const { db, timing } = this.#services
    // A transaction's `now()` is its start, which may be older than the last renewal.
    const turn_expires_at = sql<Date>`greatest(turn_expires_at, ${fromNow(timing.lease)})`
    const server = db.query.selectFrom('servers').select('id').where('id', '=', this.#serverId)
    const operation = await db.query
      .updateTable('operations')
      .set({ turn_expires_at, ...changes })
      .where((is) => is.and({ id: this.#turn.operationId, turn: this.#turn.turn }))
      .where('finished_at', 'is', null)
      // This is settled before any row is updated. Server before operation, as requests lock them.
      .$if(withServer, (update) => update.where(({ exists }) => exists(server.forNoKeyUpdate())))
      .returningAll()
      .executeTakeFirst()
    if (!operation) throw new LeaseLost()
    return operation
  }

  /** Commits the changes and the work together, and only while the lease is held. */
  commit(
    changes: OperationChanges,
    work: (operation: OperationRow) => Promise<void>,
  ): Promise<OperationRow> {
    const { db } = this.#services
    return this.fence.openAfter(() =>
      db.transaction(async () => {
        const operation = await this.#extend(changes, { withServer: true })
        await work(operation)
        return operation
      }),
    )
  }

  /** Gives the lease up and queues the next turn. Call it inside `commit`. */
  async passOn(lane: Lane, delayMs: number): Promise<void> {
    const { queue, timing } = this.#services
    const { id, turn } = await this.#extend({
      turn: this.#turn.turn + 1,
      turn_taken: false,
      turn_expires_at: fromNow(delayMs + timing.lease),
    })
    await queue.send({ operationId: id, turn }, lane, delayMs)
  }
}

/**
 * Queues a turn for each operation whose worker died or whose turn never came. With `all`, it does
 * not wait for leases to run out, which is right when no other process can be holding one.
 */
export function reviveOperations(
  { db, log, queue, timing }: Services,
  { all = false } = {},
): Promise<void> {
  return db.transaction(async () => {
    const abandoned = db.query
      .selectFrom('operations')
      .select('id')
      .where('finished_at', 'is', null)
      .$if(!all, (rows) => rows.where('turn_expires_at', '<', fromNow(0)))
      .forUpdate()
      .skipLocked()
    // Time in which nobody worked on an operation does not count against it.
    const unattended = sql`greatest(now() - turn_expires_at, '0')`
    const revived = await db.query
      .updateTable('operations')
      .from('servers')
      .set({
        // A turn that is only late keeps its number, or a long queue could never catch up with it.
        turn: all ? sql<number>`turn + 1` : sql<number>`turn + turn_taken::int`,
        deadline_at: sql<Date>`deadline_at + ${unattended}`,
        stalled_since: sql<Date>`stalled_since + ${unattended}`,
        turn_taken: false,
        turn_expires_at: fromNow(timing.lease),
      })
      .whereRef('servers.id', '=', 'operations.server_id')
      .where('operations.id', 'in', abandoned)
      .returning(['operations.id as operationId', 'turn', 'node_id', 'moving_to'])
      .execute()
    for (const { operationId, turn, ...lane } of revived)
      await queue.send({ operationId, turn }, lane)
    if (revived.length > 0) log.info({ revived: revived.length }, 'took up abandoned operations')
  })
}

/** Replaces a turn that is queued for later with one that is due now. Call it in a transaction. */
export async function hastenTurn(
  { db, queue }: Services,
  operationId: number,
  lane: Lane,
): Promise<void> {
  const next = await db.query
    .updateTable('operations')
    .set({ turn: sql<number>`turn + 1` })
    .where((is) => is.and({ id: operationId, turn_taken: false }))
    .returning('turn')
    .executeTakeFirst()
  if (next) await queue.send({ operationId, turn: next.turn }, lane)
}
