import { mkdir, rm } from 'node:fs/promises'
import { sql } from 'kysely'
import type { Config } from '../config.ts'
import { Database } from '../database/database.ts'
import { DatabaseInUse, replaceEmbedded } from '../database/embedded.ts'
import { openPostgres } from '../database/postgres.ts'
import { LEDGER, migrate, ownTables, stateAfter } from '../database/schema.ts'
import { takeSoleUse } from '../database/sole-use.ts'
import { reasonOf } from '../errors.ts'
import { endRestoredOperations, holdAfterRestore } from '../features/recovery/after-restore.ts'
import { storedInstallation } from '../installation/installation.ts'
import { installKey, type Key } from '../installation/keys.ts'
import { reseal } from '../installation/reseal.ts'
import type { Logger } from '../log.ts'
import { StartupError } from '../startup-error.ts'
import type { BackupFile } from './backup-file.ts'
import { load } from './load.ts'
import { ownBackupsIn, saveOwnBackup } from './save.ts'

export interface Restoration {
  /** Verified. */
  backup: BackupFile
  backupKey: Key
  /** Null where the panel has none yet, and takes the backup's. */
  panelKey: Key | null
  keyring: Key[]
  replaces: boolean
  migrates: boolean
}

export interface Restored {
  /** The backup of what was replaced. */
  replaced: string | null
  /** False for the schema of a release that cannot pause. */
  isHeld: boolean
}

/** All or nothing: one transaction on PostgreSQL, and one rename on the embedded database. */
export async function restoreBackup(
  config: Config,
  log: Logger,
  restoration: Restoration,
): Promise<Restored> {
  const restored: Restored = { replaced: null, isHeld: false }
  let mayHaveCommitted = false
  const steps = {
    async vacate(db: Database): Promise<void> {
      await takeSoleUse(db)
      restored.replaced = await keepFormer(db, config, restoration)
    },
    async fill(db: Database): Promise<void> {
      restored.isHeld = await fill(db, restoration)
      if (!restoration.panelKey) await installKey(config, restoration.backupKey)
      mayHaveCommitted = true
    },
  }
  try {
    await mkdir(config.dataDir, { recursive: true, mode: 0o700 })
    if (config.databaseUrl === null) {
      await replaceEmbedded(config.dataDir, {
        vacate: (db) => db.transaction(() => steps.vacate(db)),
        fill: (db) => db.transaction(() => steps.fill(db)),
      })
    } else {
      await new Database(await openPostgres(config.databaseUrl, log)).closeAfter((db) =>
        db.transaction(async () => {
          await steps.vacate(db)
          await dropEverything(db)
          await steps.fill(db)
        }),
      )
    }
    return restored
  } catch (error) {
    if (restored.replaced !== null && !mayHaveCommitted) await rm(restored.replaced)
    throw refusalFor(error, config, mayHaveCommitted)
  }
}

/** Null if the database is empty. */
async function keepFormer(
  db: Database,
  { dataDir }: Config,
  { replaces, keyring, panelKey, backupKey }: Restoration,
): Promise<string | null> {
  const stored = await storedInstallation(db)
  if (!stored) return null
  if (!replaces) {
    throw new StartupError(
      "This database already holds a panel's data. Nothing was changed.\n" +
        `Add --replace to restore over it. A backup of it is then kept in ${ownBackupsIn(dataDir)}.`,
    )
  }
  // If its own key is gone, all but its secrets can still be saved.
  const key = keyring.find(({ vault }) => vault.opens(stored.key_check)) ?? panelKey ?? backupKey
  return saveOwnBackup(db, dataDir, 'before-restore', key.vault).catch((error: unknown) => {
    throw new StartupError(
      `The present data could not be backed up to ${ownBackupsIn(dataDir)}: ${reasonOf(error)}. Nothing was changed.`,
    )
  })
}

/** The queue goes too. It holds only turns of operations, and is made again at the next start. */
async function dropEverything(db: Database): Promise<void> {
  const tables = [...(await ownTables(db)), LEDGER].map((name) => sql.id(name))
  await sql`drop table if exists ${sql.join(tables)}`.execute(db.query)
  await sql`drop schema if exists pgboss cascade`.execute(db.query)
}

/** Gives whether the panel is paused. */
async function fill(db: Database, restoration: Restoration): Promise<boolean> {
  const { backup, backupKey, panelKey, keyring, migrates } = restoration
  await load(db, backup, backupKey.vault)

  const stored = await storedInstallation(db)
  const sealer = keyring.find(({ vault }) => stored && vault.opens(stored.key_check))
  if (!sealer) {
    throw new StartupError(
      'The secrets in this backup have another key than the file. Give it with --key-file. Nothing was changed.',
    )
  }
  // So that an old backup does not bring a retired key back into use.
  const { vault } = panelKey ?? backupKey
  if (sealer.vault.keyId !== vault.keyId) await reseal(db, sealer.vault, vault)

  if (migrates) await migrate(db, stateAfter(backup.header.migrations).pending)
  const tables = await ownTables(db)
  await sql`analyze ${sql.join(tables.map((name) => sql.id(name)))}`.execute(db.query)
  const isHeld = tables.includes('recovery')
  const takenAt = new Date(backup.header.taken_at)
  await (isHeld ? holdAfterRestore : endRestoredOperations)(db, { takenAt })
  return isHeld
}

function refusalFor(error: unknown, config: Config, mayHaveCommitted: boolean): StartupError {
  if (error instanceof DatabaseInUse) {
    return new StartupError(
      `Berth is still using the embedded database in ${config.dataDir}. Nothing was changed.\n` +
        'Stop the panel, and run this command again.',
    )
  }
  if (error instanceof StartupError) return error
  const outcome = mayHaveCommitted
    ? 'The database holds either all of the backup or what it held before. Restore again to be sure.'
    : 'Nothing was changed.'
  return new StartupError(`The backup could not be restored: ${reasonOf(error)}. ${outcome}`)
}
