import { sql } from 'kysely'
import type { Database } from '../../database/database.ts'
import type { Driver } from '../../drivers/driver.ts'
import { sweepArchives } from '../../features/backups/sweeper.ts'
import { SERVER_JOBS } from '../../features/servers/jobs/index.ts'
import { startDueSyncs } from '../../features/servers/sync.ts'
import { Lease, reviveOperations } from '../../jobs/lease.ts'
import { playTurn } from '../../jobs/turn.ts'
import type { Services } from '../../services.ts'
import type { SimulatedNode } from '../../simulator/index.ts'
import { Crash, type Run } from './run.ts'

const MOST_TURNS = 400

/** Plays the engine's turns by hand, one after another, so that nothing ever waits for a timer. */
export class Worker {
  readonly #services: Services
  readonly #passTime: () => void
  #run: Run | null = null

  /** `passTime` lets the node's running tasks end. */
  constructor(services: Services, node: SimulatedNode, passTime: () => void) {
    const db = mortal(services.db, () => this.#run?.isDead ?? false)
    // The operation's row says as well as the queue which turn is next.
    const queue = { send: async () => {} } as unknown as Services['queue']
    // No node's settings change here, so each driver is looked up once.
    const known = new Map<number, Promise<Driver>>()
    const forNode = (id: number) =>
      known.set(id, known.get(id) ?? services.drivers.forNode(id)).get(id)
    const drivers = { forNode, forNodes: async () => forNode } as Services['drivers']
    this.#services = { ...services, db, queue, drivers }
    this.#passTime = passTime
    for (const member of [node, ...node.peers]) {
      member.onRequest((sent) => sent.method !== 'GET' && this.#run?.beforeWrite(member, sent))
    }
  }

  /**
   * Until no operation, sync or sweep is left, or else until an operation of that kind is next. The
   * first operation is played as `run`.
   */
  async work({ until = '', run = null as Run | null } = {}) {
    let first: number | undefined
    for (let turns = 0; turns < MOST_TURNS; turns++) {
      const operation = await this.#next()
      first ??= operation?.id
      if (operation?.kind === until) return operation
      // Its worker crashed, or a checkpoint was taken during its turn.
      if (operation?.turn_taken) await reviveOperations(this.#services, { all: true })
      else if (operation) await this.#play(operation, operation.id === first ? run : null)
      else if (!(await this.#doChores())) return null
    }
    const { rows } = await sql`
      select kind, state, steps[position + 1] as step, failure, detail
      from operations order by id desc limit 2`.execute(this.#services.db.query)
    throw new Error(`The work never ends: ${JSON.stringify(rows)}`)
  }

  /** One turn of the oldest operation or, if there is none, one round of chores. */
  async turn() {
    const operation = await this.#next()
    await (operation ? this.#play(operation, null) : this.#doChores())
  }

  #next() {
    return this.#services.db.query
      .selectFrom('operations')
      .select(['id', 'kind', 'turn', 'turn_taken', 'server_id'])
      .where('finished_at', 'is', null)
      .orderBy('id')
      .executeTakeFirst()
  }

  async #play({ id, kind, turn }, run: Run | null) {
    const services = this.#services
    const jobs = { ...SERVER_JOBS, ...(run && { [kind]: run.wrap(SERVER_JOBS[kind]) }) }
    const blowsBefore = run?.blows.length
    const lease = await Lease.take(services, { operationId: id, turn })
    this.#run = run
    await playTurn(services, jobs, lease!)
      .catch((error: unknown) => {
        if (!run?.isDead) throw error
      })
      .finally(() => (this.#run = null))

    if (!run || run.blows.length === blowsBefore) return this.#passTime()
    // The next turn finds the node's task still running, and its sender long silent.
    await sql`
      update servers set node_task = node_task || '{"awaitedAt": "2000-01-01T00:00:00Z"}'
      where node_task is not null`.execute(services.db.query)
    run.isDead = false
  }

  /** Gives whether there were any. */
  async #doChores() {
    const { rows } = await sql<{ syncs: boolean; sweeps: boolean }>`
      select exists (select from servers where stale_aspects <> '{}' and machine = 'made') as syncs,
        exists (select from backups where sweep_at is not null) as sweeps
    `.execute(this.#services.db.query)
    const { syncs, sweeps } = rows[0]
    if (syncs) await startDueSyncs(this.#services)
    if (sweeps) await sweepArchives(this.#services)
    this.#passTime()
    return syncs || sweeps
  }
}

/** The database of a process that can die. From then on, nothing that it does is recorded. */
function mortal(db: Database, isDead: () => boolean): Database {
  return new Proxy(db, {
    get(target, key) {
      if (isDead()) throw new Crash()
      const value = Reflect.get(target, key)
      return typeof value === 'function' ? value.bind(target) : value
    },
  })
}
