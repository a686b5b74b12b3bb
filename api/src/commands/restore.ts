import { resolve } from 'node:path'
import { type Config, readConfig } from '../config.ts'
import { stateAfter } from '../database/schema.ts'
import { withCommas } from '../http/wording.ts'
import { type Key, keyFileOf, keyring, readKeyFile, readPanelKey } from '../installation/keys.ts'
import { createLogger } from '../log.ts'
import { BackupFile } from '../panel-backup/backup-file.ts'
import { type Restoration, type Restored, restoreBackup } from '../panel-backup/restore.ts'
import { StartupError } from '../startup-error.ts'
import type { RestoreFlags } from './data-arguments.ts'
import { refuseToWriteAsRoot } from './folder-owner.ts'
import type { Surroundings } from './surroundings.ts'

/** Ending a backup's unfinished operations needs this schema. */
const OLDEST_WAY_BACK = '0028-samples'

/** `berth restore`. The whole file and its key are verified before the database is opened. */
export async function restore(
  { env, stdout }: Pick<Surroundings, 'env' | 'stdout'>,
  file: string,
  { replace = false, migrate = true, keyFile, check }: RestoreFlags = {},
): Promise<void> {
  const config = readConfig(env)
  const backup = await BackupFile.open(resolve(file))
  const panelKey = await readPanelKey(config)
  const given = [panelKey, keyFile ? await readKeyFile(keyFile) : null].filter(
    (key) => key !== null,
  )
  const keys = await keyring(config, given)
  const backupKey = keys.find(({ vault }) => vault.keyId === backup.header.key_id)
  if (!backupKey) throw keyNeeded(backup, given, config)

  const rows = await backup.verify(backupKey.vault)
  const { taken_at, release } = backup.header
  const contents = `${withCommas(rows)} rows, as Berth ${release} saved them at ${taken_at}`
  if (check) {
    stdout.write(`${backup.path} is whole, and the key in ${backupKey.source} opens it.\n`)
    stdout.write(`It holds ${contents}.\n`)
    return
  }

  if (!migrate && !backup.header.migrations.includes(OLDEST_WAY_BACK)) {
    throw new StartupError(
      `This backup is from before migration ${OLDEST_WAY_BACK}, and can only be restored with migrating.`,
    )
  }
  refuseToWriteAsRoot(config.dataDir)
  const options = { replaces: replace, migrates: migrate }
  const restoration = { backup, backupKey, panelKey, keyring: keys, ...options }
  const restored = await restoreBackup(config, createLogger(config.logLevel), restoration)
  const lines = [`Restored ${contents}.`, ...notesOn(restoration, restored, config)]
  stdout.write(`${lines.join('\n')}\n`)
}

function keyNeeded({ path, header }: BackupFile, tried: Key[], config: Config): StartupError {
  const findings = tried.map(({ source, vault }) => `The key in ${source} has id ${vault.keyId}.`)
  if (tried.length === 0) findings.push(`There is no key in ${keyFileOf(config)} or BERTH_KEY.`)
  return new StartupError(
    `${path} is encrypted with the key of id ${header.key_id}. ${findings.join(' ')} Nothing was changed.\n` +
      'Give --key-file the key that the panel had when the backup was taken.',
  )
}

function* notesOn(
  { backup, backupKey, panelKey, migrates }: Restoration,
  { replaced, isHeld }: Restored,
  config: Config,
): Generator<string> {
  if (replaced) yield `What the database held before is in ${replaced}.`
  if (!panelKey) yield `The backup's key is now this panel's, in ${keyFileOf(config)}.`
  else if (panelKey.vault.keyId !== backupKey.vault.keyId) {
    yield `Its secrets are now encrypted with this panel's key, in ${panelKey.source}.`
  }
  const { applied, pending } = stateAfter(backup.header.migrations)
  if (pending.length > 0) {
    yield migrates
      ? `It was migrated from ${applied.at(-1)} to ${pending.at(-1)}.`
      : `Its schema stays at ${applied.at(-1)}. Install the release that had it before you start the panel: this one would migrate it again.`
  }
  yield isHeld
    ? 'Berth is paused until an admin accepts the report at /admin/recovery, or with "berth recovery".'
    : 'Operations that were running will not resume. That release has no pause after a restore: before you create servers, check the nodes for VMs made or deleted since the backup.'
}
