import { rm } from 'node:fs/promises'
import type { Config } from '../config.ts'
import { reasonOf } from '../errors.ts'
import type { Logger } from '../log.ts'
import { backUpBeforeUpgrade, pruneUpgradeBackups } from '../panel-backup/before-upgrade.ts'
import { StartupError } from '../startup-error.ts'
import { Database } from './database.ts'
import { openEmbedded } from './embedded.ts'
import { openPostgres, type Session } from './postgres.ts'
import { knownSchema, lockSchema, lockTables, migrate } from './schema.ts'

/** Opens the configured database and brings its schema up to date. */
export async function openDatabase(
  config: Config,
  log: Logger,
  session?: Session,
): Promise<Database> {
  const { databaseUrl, dataDir } = config
  const db = new Database(
    await (databaseUrl === null ? openEmbedded(dataDir) : openPostgres(databaseUrl, log, session)),
  )
  const backup = await upgrade(db, config).catch(async (error: unknown) => {
    await db.close()
    if (error instanceof StartupError) throw error
    throw new StartupError(
      `The database could not be migrated and is unchanged: ${reasonOf(error)}.`,
    )
  })
  if (backup !== null) {
    log.info({ backup }, 'backed the database up, and migrated it')
    await pruneUpgradeBackups(config).catch((err: unknown) => {
      log.warn({ err }, 'could not remove older backups')
    })
  }
  return db
}

/** Of processes that start together, the first does it. Gives the backup's path, if it made one. */
async function upgrade(db: Database, config: Config): Promise<string | null> {
  // An ordinary start takes no lock, so one that freezes here keeps no other from starting.
  if ((await knownSchema(db)).pending.length === 0) return null
  return db.transaction(async () => {
    await lockSchema(db)
    const { pending } = await knownSchema(db)
    if (pending.length === 0) return null
    // So that the backup is exactly what gets migrated, even if an older process still runs.
    await lockTables(db)
    const backup = await backUpBeforeUpgrade(db, config)
    await migrate(db, pending).catch(async (error: unknown) => {
      // Or a service that is restarted for ever would fill the disk with them.
      if (backup !== null) await rm(backup)
      throw error
    })
    return backup
  })
}
