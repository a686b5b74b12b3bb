import { sql, type UpdateObject, type UpdateQueryBuilder } from 'kysely'
import { compiledOnce } from '../database/compiled.ts'
import { type Database, fromNow } from '../database/database.ts'
import type { Tables } from '../database/tables/index.ts'
import { Fence } from '../drivers/fence.ts'
import { type AddressedChange, announcing } from '../features/events/changes.ts'
import type { ServerChanges } from '../features/servers/store.ts'
import type { Services } from '../services.ts'
import type { OperationRow } from './operations.ts'
import type { Lane, Ticket, Turn } from './turn-queue.ts'

export type OperationChanges = UpdateObject<Tables, 'operations'>

/** The operation was cancelled, or given to another worker. Its former holder must stop at once. */
export class LeaseLost extends Error {
  override readonly name = 'LeaseLost'
}

type Extension = UpdateQueryBuilder<Tables, 'operations', 'operations', OperationRow>

/** It finds no row once the turn is another's. */
function extension(
  db: Database,
  { operationId, turn }: Turn,
  leaseMs: number,
  changes: OperationChanges = {},
): Extension {
  // A transaction's `now()` is its start, which may be older than the last renewal.
  const turn_expires_at = sql<Date>`greatest(turn_expires_at, ${fromNow(leaseMs)})`
  return db.query
    .updateTable('operations')
    .set({ turn_expires_at, ...changes })
    .where((is) => is.and({ id: operationId, turn, finished_at: null }))
    .returningAll()
}

const renewTurn = compiledOnce((db, operationId: number, turn: number, leaseMs: number) =>
  extension(db, { operationId, turn }, leaseMs),
)
const takeTurn = compiledOnce((db, operationId: number, turn: number, leaseMs: number) => {
  const taken = { turn_taken: true, turn_expires_at: fromNow(leaseMs) }
  return extension(db, { operationId, turn }, leaseMs, taken).where('turn_taken', 'is', false)
})

/** The right to advance an operation for one turn. */
export class Lease {
  /** Each renewal opens it for a moment. The turn is played behind it. */
  readonly fence: Fence
  /** As the turn found it. */
  readonly operation: OperationRow
  readonly #services: Services

  private constructor(services: Services, fence: Fence, operation: OperationRow) {
    this.fence = fence
    this.operation = operation
    this.#services = services
  }

  /** Null if the turn is over or taken, so a turn that was queued twice runs once. */
  static async take(services: Services, { operationId, turn }: Turn): Promise<Lease | null> {
    const { db, timing } = services
    const fence = new Fence(timing.fence)
    const [taken] = await fence.openAfter(() => takeTurn(db, operationId, turn, timing.lease))
    return taken ? new Lease(services, fence, taken) : null
  }

  /** Extends the lease, or throws `LeaseLost`. */
  async renew(): Promise<void> {
    const { db, timing } = this.#services
    const { id, turn } = this.operation
    await this.fence.reopenAfter(async () => held(await renewTurn(db, id, turn, timing.lease)))
  }

  /** Commits the changes and the work together, and only while the lease is held. */
  commit(
    changes: OperationChanges,
    work: (operation: OperationRow) => Promise<void>,
  ): Promise<OperationRow> {
    const { db } = this.#services
    return this.fence.openAfter(() =>
      db.transaction(async () => {
        const operation = held(await this.#saving(changes).execute())
        await work(operation)
        return operation
      }),
    )
  }

  /** As `commit`, where the work is a change of the server. It is one statement instead of five. */
  save(
    changes: OperationChanges,
    toServer: ServerChanges,
    news?: AddressedChange,
  ): Promise<OperationRow> {
    const saving = this.#services.db.query
      .with('held', () => this.#saving(changes))
      .with('saved', (query) =>
        query
          .updateTable('servers')
          .set(toServer)
          .where('id', '=', query.selectFrom('held').select('server_id')),
      )
      .selectFrom('held')
      .selectAll()
    const telling = news ? saving.select(announcing(news).as('announced')) : saving
    return this.fence.openAfter(async () => held(await telling.execute()))
  }

  /** Gives the lease up and queues the next turn. Call it inside `commit`. */
  async passOn(lane: Lane, delayMs: number): Promise<Ticket> {
    const { db, queue, timing } = this.#services
    const next = { operationId: this.operation.id, turn: this.operation.turn + 1 }
    await db.query
      .updateTable('operations')
      .set({ turn: next.turn, turn_taken: false, turn_expires_at: fromNow(delayMs + timing.lease) })
      .where('id', '=', next.operationId)
      .execute()
    return queue.send(next, lane, delayMs)
  }

  #saving(changes: OperationChanges): Extension {
    const { db, timing } = this.#services
    const { id: operationId, turn, server_id } = this.operation
    // This is settled before any row is updated. Server before operation, as requests lock them.
    const isServerLocked = sql<boolean>`exists (
      select from servers where id = ${server_id} for no key update)`
    return extension(db, { operationId, turn }, timing.lease, changes).where(isServerLocked)
  }
}

function held([operation]: OperationRow[]): OperationRow {
  if (!operation) throw new LeaseLost()
  return operation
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
