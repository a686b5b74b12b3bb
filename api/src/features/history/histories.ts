import type { ServerHistory, Timeframe } from '@berth/contracts'
import { fromNow, json, NOW } from '../../database/database.ts'
import { DriverError } from '../../drivers/driver.ts'
import { NODE_UNREACHABLE } from '../../http/error-handler.ts'
import { nodeUnavailable } from '../../http/refusals.ts'
import type { Services } from '../../services.ts'
import { machineOf } from '../servers/machine-ref.ts'
import { lockServer, type ServerRow } from '../servers/store.ts'
import { requireNode } from '../servers/with-server.ts'
import { recordedHistory } from './recorded.ts'
import { resample } from './resample.ts'

/**
 * Graphs for any number of viewers from one request to the node. Its answer, or its failure, is
 * kept in a table for a while, and those who ask in the meantime share the request under way.
 */
export class Histories {
  readonly #services: Services
  readonly #underWay = new Map<string, Promise<ServerHistory | null>>()

  constructor(services: Services) {
    this.#services = services
  }

  async of(server: ServerRow, timeframe: Timeframe): Promise<ServerHistory> {
    await requireNode(this.#services.db, server)
    const history = await this.#shared(server, timeframe)
    if (history === null) throw nodeUnavailable(NODE_UNREACHABLE)
    return history
  }

  #shared(server: ServerRow, timeframe: Timeframe): Promise<ServerHistory | null> {
    const key = `${server.id}/${timeframe}`
    const loading =
      this.#underWay.get(key) ??
      this.#load(server, timeframe).finally(() => this.#underWay.delete(key))
    this.#underWay.set(key, loading)
    return loading
  }

  async #load(server: ServerRow, timeframe: Timeframe): Promise<ServerHistory | null> {
    const { db, timing } = this.#services
    const kept = await db.query
      .selectFrom('server_histories')
      .select('history')
      .where((is) => is.and({ server_id: server.id, timeframe }))
      .where('fetched_at', '>', fromNow(-timing.history))
      .where('fetched_at', '>', madeAt(server))
      .where((is) => is('history', 'is not', null).or('fetched_at', '>', fromNow(-timing.watch)))
      .executeTakeFirst()
    if (kept) return kept.history

    const history = await this.#fetch(server, timeframe)
    const values = { history: history && json(history), fetched_at: NOW }
    await db.transaction(async () => {
      if (!(await lockServer(db, server.id))) return
      await db.query
        .insertInto('server_histories')
        .values({ server_id: server.id, timeframe, ...values })
        .onConflict((conflict) => conflict.columns(['server_id', 'timeframe']).doUpdateSet(values))
        .execute()
    })
    return history
  }

  async #fetch(server: ServerRow, timeframe: Timeframe): Promise<ServerHistory | null> {
    const { db, drivers, installation, log } = this.#services
    try {
      const { statistics } = await drivers.forNode(server.node_id)
      if (!statistics.keepsHistory) {
        return await recordedHistory(db, server.id, timeframe, madeAt(server).getTime())
      }
      const history = await statistics.history(machineOf(installation, server), timeframe)
      return resample(history, timeframe, madeAt(server).getTime())
    } catch (error) {
      if (!(error instanceof DriverError)) throw error
      log.warn({ serverId: server.id, reason: error.message }, 'history could not be read')
      return null
    }
  }
}

function madeAt(server: ServerRow): Date {
  return server.machine_made_at ?? server.created_at
}
