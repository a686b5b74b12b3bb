import { Migrator } from 'kysely'
import type { Config } from '../config.ts'
import type { Logger } from '../log.ts'
import { messageOf, StartupError } from '../startup-error.ts'
import { Database } from './database.ts'
import { openEmbedded } from './embedded.ts'
import { MIGRATIONS } from './migrations/index.ts'
import { openPostgres, type Session } from './postgres.ts'

/** Opens the configured database and brings its schema up to date. */
export async function openDatabase(
  { databaseUrl, dataDir }: Pick<Config, 'databaseUrl' | 'dataDir'>,
  log: Logger,
  session?: Session,
): Promise<Database> {
  const db = new Database(
    await (databaseUrl === null ? openEmbedded(dataDir) : openPostgres(databaseUrl, log, session)),
  )
  const provider = { getMigrations: () => Promise.resolve(MIGRATIONS) }
  const { error, results = [] } = await new Migrator({ db: db.query, provider }).migrateToLatest()
  if (error !== undefined) {
    await db.close()
    throw new StartupError(
      `The database could not be migrated and is unchanged: ${messageOf(error)}`,
    )
  }
  for (const { migrationName } of results) log.debug({ migrationName }, 'migrated the database')
  return db
}
