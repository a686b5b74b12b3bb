import { existsSync, statSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import { type Config, readConfig } from '../config.ts'
import { DatabaseInUse } from '../database/embedded.ts'
import { NEVER_RUN, openExistingDatabase } from '../database/open-existing.ts'
import { reasonOf } from '../errors.ts'
import { inBinaryUnits, withCommas } from '../http/wording.ts'
import { keyOf, storedInstallation } from '../installation/installation.ts'
import { keyFileOf, readPanelKey } from '../installation/keys.ts'
import { askPanel } from '../processes/local-socket.ts'
import { createLogger } from '../log.ts'
import { dump, inSnapshot } from '../panel-backup/dump.ts'
import { backupName, type Saved, saveBackup } from '../panel-backup/save.ts'
import { StartupError } from '../startup-error.ts'
import { refuseToWriteAsRoot } from './folder-owner.ts'
import type { Surroundings } from './surroundings.ts'

/** `berth backup`. It changes nothing in the database. */
export async function backup(
  { env, stdout }: Pick<Surroundings, 'env' | 'stdout'>,
  target = '.',
): Promise<void> {
  const config = readConfig(env)
  const path = newFileAt(target)
  const { rows, bytes, keyId } = await take(config, path).catch((error: unknown) => {
    if (error instanceof StartupError) throw error
    throw new StartupError(`No backup was written to ${path}: ${reasonOf(error)}.`)
  })
  const keySource = config.key === null ? keyFileOf(config) : 'BERTH_KEY'
  const lines = [
    `Saved ${withCommas(rows)} rows to ${path} (${inBinaryUnits(bytes, 'ceil')}).`,
    `Only the key in ${keySource} (id ${keyId}) opens it. Keep a copy of that key apart from it.`,
  ]
  if (existsSync(join(config.bucket.address, 'environments'))) {
    lines.push(`Published remotes and pins are not in it. They are in ${config.bucket.address}.`)
  }
  stdout.write(`${lines.join('\n')}\n`)
}

function newFileAt(target: string): string {
  const path = resolve(target)
  if (existsSync(path)) {
    if (statSync(path).isDirectory()) return join(path, backupName('berth'))
    throw new StartupError(`${path} exists, and a backup never replaces a file. Give another name.`)
  }
  const folder = target.endsWith('/') ? path : dirname(path)
  if (!existsSync(folder)) throw new StartupError(`There is no folder ${folder}.`)
  return path
}

async function take(config: Config, path: string): Promise<Saved> {
  if (config.databaseUrl !== null) return takeDirectly(config, path)
  const fromPanel = await askPanel(config.dataDir, 'backup')
  if (fromPanel) {
    const key = await readPanelKey(config)
    if (key) return saveBackup(path, fromPanel, key.vault)
    throw new StartupError(
      `The panel's key is not in ${keyFileOf(config)}, and no backup can be restored without it.\n` +
        'Set BERTH_KEY as you do for the panel, or put that file back.',
    )
  }
  refuseToWriteAsRoot(config.dataDir)
  return takeDirectly(config, path).catch((error: unknown) => {
    if (!(error instanceof DatabaseInUse)) throw error
    throw new StartupError(
      `A Berth process holds the embedded database in ${config.dataDir}, and takes no commands.\n` +
        'If the panel is starting, try again in a moment. If it is an older release, stop it first.',
    )
  })
}

async function takeDirectly(config: Config, path: string): Promise<Saved> {
  const log = createLogger(config.logLevel)
  return (await openExistingDatabase(config, log, { mayBeOlder: true })).closeAfter((db) =>
    inSnapshot(db, async () => {
      const stored = await storedInstallation(db)
      if (!stored) throw new StartupError(NEVER_RUN)
      const { vault } = await keyOf(stored, config)
      return saveBackup(path, dump(db, vault), vault)
    }),
  )
}
