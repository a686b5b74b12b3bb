import type { Config } from '../config.ts'
import type { Logger } from '../log.ts'
import { StartupError } from '../startup-error.ts'
import { type Backend, Database } from './database.ts'
import { DatabaseInUse, hasEmbeddedDatabase, openEmbedded } from './embedded.ts'
import { openPostgres } from './postgres.ts'
import { knownSchema } from './schema.ts'

export const NEVER_RUN = 'Berth has never run on this database. Use the same settings as the panel.'

/** For a command other than `serve`: it neither makes a database nor changes the schema of one. */
export async function openExistingDatabase(
  { databaseUrl, dataDir }: Pick<Config, 'databaseUrl' | 'dataDir'>,
  log: Logger,
  { mayBeOlder = false } = {},
): Promise<Database> {
  const db = new Database(
    await (databaseUrl === null ? openIdleFolder(dataDir) : openPostgres(databaseUrl, log)),
  )
  try {
    const { applied, pending } = await knownSchema(db)
    if (applied.length === 0) throw new StartupError(NEVER_RUN)
    if (pending.length === 0 || mayBeOlder) return db
    throw new StartupError(
      'This database is from an older Berth. Start the panel once, which migrates it.',
    )
  } catch (error) {
    await db.close()
    throw error
  }
}

async function openIdleFolder(dataDir: string): Promise<Backend> {
  if (!hasEmbeddedDatabase(dataDir)) {
    throw new StartupError(
      `There is no database in ${dataDir}.\n` +
        'Set BERTH_DATA_DIR or BERTH_DATABASE_URL as you do for the panel.',
    )
  }
  return openEmbedded(dataDir).catch((error: unknown) => {
    if (!(error instanceof DatabaseInUse)) throw error
    throw new DatabaseInUse(
      `The panel is running on the embedded database in ${dataDir}, which only one process can open.\n` +
        'Stop the panel, run this command again, then start the panel.',
    )
  })
}
