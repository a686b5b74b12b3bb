import { fromKysely, type Job, PgBoss } from 'pg-boss'
import type { Database } from '../database/database.ts'
import type { ServerTable } from '../database/tables/servers.ts'
import type { Logger } from '../log.ts'
import { Dispatcher } from './dispatcher.ts'
import { Rush } from './rush.ts'

const QUEUE = 'operation-turns'
const DUE_CHANNEL = 'berth_turn_due'
const AHEAD = 1

export const LONG_WAIT_MS = 1000

export interface Turn {
  operationId: number
  turn: number
}

/** A turn's place in the queue. Null if it was there already. */
export type Ticket = string | null

/** The nodes that a server's turns may wait on. */
export type Lane = Pick<ServerTable, 'node_id'> & { moving_to?: number | null }

/**
 * An operation advances in turns, each a pg-boss job that runs until it has to wait and then
 * queues the next. An hour-long clone therefore holds no worker.
 */
export class TurnQueue {
  /** Of the turns that this process plays. */
  readonly rush = new Rush()
  readonly #db: Database
  readonly #boss: PgBoss
  readonly #log: Logger
  #dispatcher: Dispatcher<Job<Turn>> | undefined

  private constructor(db: Database, boss: PgBoss, log: Logger) {
    this.#db = db
    this.#boss = boss
    this.#log = log
  }

  static async open(db: Database, log: Logger): Promise<TurnQueue> {
    const boss = new PgBoss({ ...db.backend.queueOptions, schedule: false })
    boss.on('error', (err) => log.error({ err }, 'the job queue failed'))
    await boss.start()
    await boss.createQueue(QUEUE, {
      // A turn that is still queued is not queued again.
      policy: 'short',
      // A turn that dies is noticed by its lease, which must also fence it out.
      retryLimit: 0,
      deleteAfterSeconds: 3600,
    })
    await boss.getQueue(QUEUE)
    const queue = new TurnQueue(db, boss, log)
    const wake = (): void => queue.#dispatcher?.wake()
    await db.backend.listen(DUE_CHANNEL, { onMessage: wake, onGap: wake })
    return queue
  }

  /** Part of the current transaction. */
  async send(turn: Turn, { node_id, moving_to }: Lane, delayMs = 0): Promise<Ticket> {
    const ticket = await this.#boss.send(QUEUE, turn, {
      db: fromKysely(this.#db.query),
      singletonKey: `${turn.operationId}/${turn.turn}`,
      // Moves to a node that hangs must not use up the share of the node that they leave.
      group: { id: moving_to ? `${node_id}>${moving_to}` : String(node_id) },
      // What has only just begun goes ahead of what has been waiting long anyway.
      priority: delayMs < LONG_WAIT_MS ? AHEAD : 0,
      ...(delayMs > 0 && { startAfter: new Date(Date.now() + delayMs) }),
    })
    // No notification marks a delay's end, and the next poll may be half a second later.
    if (delayMs > 0) setTimeout(() => this.#dispatcher?.wake(), delayMs).unref()
    else await this.#db.notify(DUE_CHANNEL, [''])
    return ticket
  }

  /** Makes a turn due now, if it is still queued. */
  async bringForward(ticket: Ticket): Promise<void> {
    if (ticket === null) return
    const db = fromKysely(this.#db.query)
    await this.#boss.update(QUEUE, undefined, { db, id: ticket, startAfter: 0, priority: AHEAD })
    this.#dispatcher?.wake()
  }

  work(take: (turn: Turn) => Promise<void>): void {
    // On the queue's own connections, planning each of these would cost more than running it.
    const db = fromKysely(this.#db.query)
    this.#dispatcher = new Dispatcher(this.#log, {
      claim: async (ignoreGroups) => (await this.#boss.fetch<Turn>(QUEUE, { db, ignoreGroups }))[0],
      // Whatever became of the turn, its lease decides what happens next.
      run: ({ id, data }) => take(data).finally(() => this.#boss.complete(QUEUE, id, null, { db })),
    })
  }

  /** Waits for the turns in progress. */
  async stopWorking(): Promise<void> {
    await this.#dispatcher?.stop()
  }

  async close(): Promise<void> {
    await this.#boss.stop({ timeout: 5000 })
  }
}
