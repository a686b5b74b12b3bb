import { readdir, rm } from 'node:fs/promises'
import { join } from 'node:path'
import type { Config } from '../config.ts'
import type { Database } from '../database/database.ts'
import { reasonOf } from '../errors.ts'
import { PARTIAL } from '../system/durable-files.ts'
import { keyOf, storedInstallation } from '../installation/installation.ts'
import { StartupError } from '../startup-error.ts'
import { EXTENSION } from './format.ts'
import { ownBackupsIn, saveOwnBackup } from './save.ts'

const OCCASION = 'before-upgrade'

/** Call it with the tables locked. Null if none is wanted, or there is nothing to lose yet. */
export async function backUpBeforeUpgrade(db: Database, config: Config): Promise<string | null> {
  const stored = await storedInstallation(db)
  if (!stored) return null
  // Even without a backup: a process with the wrong key has no business migrating.
  const { vault } = await keyOf(stored, config)
  if (config.upgradeBackups === 0) return null
  // A start that is killed again and again must not fill the disk. There may be no folder yet.
  await pruneUpgradeBackups(config).catch(() => undefined)
  return saveOwnBackup(db, config.dataDir, OCCASION, vault).catch((error: unknown) => {
    throw new StartupError(
      `The database needs migrating, but its backup could not be written to ${ownBackupsIn(config.dataDir)}: ${reasonOf(error)}. Nothing was changed.\n` +
        'Put that right and start again. Or run "berth backup" to another disk, and start once with BERTH_UPGRADE_BACKUPS=0.',
    )
  })
}

/** Keeps the newest, and drops what an interrupted start left. */
export async function pruneUpgradeBackups({ dataDir, upgradeBackups }: Config): Promise<void> {
  const folder = ownBackupsIn(dataDir)
  const names = (await readdir(folder)).filter((name) => name.startsWith(`${OCCASION}-`)).toSorted()
  const older = names.filter((name) => name.endsWith(EXTENSION)).slice(0, -upgradeBackups)
  const unfinished = names.filter((name) => name.endsWith(PARTIAL))
  for (const name of [...older, ...unfinished]) await rm(join(folder, name), { force: true })
}
