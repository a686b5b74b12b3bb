import { setTimeout as sleep } from 'node:timers/promises'
import { type Selectable, sql } from 'kysely'
import { pino } from 'pino'
import { Database, NOW } from '../database/database.ts'
import { DatabaseUnavailable } from '../database/outage.ts'
import { openPostgres } from '../database/postgres.ts'
import type { Tables } from '../database/tables/index.ts'

const LOOK_AGAIN_MS = 150

type Operation = Pick<Selectable<Tables['operations']>, 'id' | 'kind' | 'state' | 'detail'>
interface Copy {
  uuid: string
  name: string
}

export interface ServerRecord extends Selectable<Tables['servers']> {
  /** Oldest first. */
  operations: Operation[]
  backups: Copy[]
  snapshots: Copy[]
}

/** The soak's own connection to the database, which waits out each restart. */
export class Records {
  readonly #db: Database
  #nextLook: Promise<Set<string>> | undefined
  #isClosed = false

  private constructor(db: Database) {
    this.#db = db
  }

  static async open(url: string): Promise<Records> {
    const backend = await openPostgres(url, pino({ level: 'silent' }), { name: 'soak' })
    return new Records(new Database(backend))
  }

  async read<T>(reading: (db: Database) => Promise<T>): Promise<T> {
    for (;;) {
      try {
        return await reading(this.#db)
      } catch (error) {
        if (this.#isClosed || !(error instanceof DatabaseUnavailable)) throw error
        await sleep(LOOK_AGAIN_MS)
      }
    }
  }

  /** By the description, which no action changes. It waits for a commit that is under way. */
  async servers(description: string): Promise<ServerRecord[]> {
    const { rows } = await this.read(async ({ query }) => {
      await sql`select from servers where description = ${description} for share`.execute(query)
      return sql<ServerRecord>`
        select servers.*,
          array(select to_jsonb(own) from (
            select id, kind, state, detail from operations where server_id = servers.id order by id
          ) as own) as operations,
          array(select jsonb_build_object('uuid', uuid, 'name', name) from backups
            where server_id = servers.id and state = 'succeeded' order by id) as backups,
          array(select jsonb_build_object('uuid', uuid, 'name', name) from snapshots
            where server_id = servers.id and state = 'ready' order by id) as snapshots
        from servers where description = ${description}`.execute(query)
    })
    return rows
  }

  /** A moment from now, the descriptions of the servers that have work left. All callers share a look. */
  busyServers(): Promise<Set<string>> {
    this.#nextLook ??= sleep(LOOK_AGAIN_MS).then(async () => {
      this.#nextLook = undefined
      const { rows } = await this.read(({ query }) =>
        sql<{ description: string }>`
          select description from servers
          where (machine = 'made' and stale_aspects <> '{}') or exists (
            select from operations where server_id = servers.id and finished_at is null)`.execute(
          query,
        ),
      )
      return new Set(rows.map(({ description }) => description))
    })
    return this.#nextLook
  }

  /** The soak's only write: what failed is tried again now, and not minutes later. */
  skipRetryPauses(): Promise<void> {
    return this.read(async ({ query }) => {
      const failed = query.selectFrom('servers').select('id').where('sync_failed_at', '<', NOW)
      await query
        .updateTable('servers')
        .set({ sync_failed_at: null })
        .where('id', 'in', failed.forNoKeyUpdate().skipLocked())
        .execute()
      const unswept = query.selectFrom('backups').select('id').where('sweep_at', '>', NOW)
      await query
        .updateTable('backups')
        .set({ sweep_at: NOW })
        .where('id', 'in', unswept.forNoKeyUpdate().skipLocked())
        .execute()
    })
  }

  close(): Promise<void> {
    this.#isClosed = true
    return this.#db.close()
  }
}
