import { readConfig } from '../config.ts'
import { openExistingDatabase } from '../database/open-existing.ts'
import { reasonOf } from '../errors.ts'
import { openInstallation } from '../installation/installation.ts'
import { generateKey, keyFileOf, readKeyFile } from '../installation/keys.ts'
import { commitRotation } from '../installation/rotation.ts'
import { createLogger } from '../log.ts'
import { StartupError } from '../startup-error.ts'
import type { RotateFlags } from './data-arguments.ts'
import { refuseToWriteAsRoot } from './folder-owner.ts'
import type { Surroundings } from './surroundings.ts'

/** `berth key rotate`. After an interruption it is safe to run again. */
export async function rotateKey(
  { env, stdout }: Pick<Surroundings, 'env' | 'stdout'>,
  { newKeyFile }: RotateFlags = {},
): Promise<void> {
  const config = readConfig(env)
  const usesKeyFile = config.key === null
  if (!usesKeyFile && !newKeyFile) {
    throw new StartupError(
      'Berth cannot change BERTH_KEY, so you must hold the new key before it is used.\n' +
        'Run "openssl rand -base64 32 > new.key", then this command with --new-key-file new.key.',
    )
  }
  refuseToWriteAsRoot(config.dataDir)
  const next = newKeyFile ? await readKeyFile(newKeyFile) : generateKey(keyFileOf(config))
  const database = await openExistingDatabase(config, createLogger(config.logLevel))
  const rotation = await database.closeAfter(async (db) => {
    const committed = await commitRotation(db, config, next).catch((error: unknown) => {
      if (error instanceof StartupError) throw error
      throw new StartupError(`The key could not be rotated: ${reasonOf(error)}. Run this again.`)
    })
    if (usesKeyFile) await openInstallation(db, config)
    return committed
  })

  const lines = [
    rotation
      ? `Every secret (${rotation.secrets}) is now encrypted with the key of id ${next.vault.keyId}.`
      : `The secrets are already encrypted with the key in ${next.source}.`,
    usesKeyFile
      ? `It is in ${keyFileOf(config)}. Keep a copy of it, and give it to processes on other hosts.`
      : `Set BERTH_KEY to the content of ${next.source} for every process. None starts without it.`,
  ]
  if (rotation) {
    const how = usesKeyFile ? 'kept' : 'kept, encrypted with the new one,'
    lines.push(
      `Earlier backups need the former key (id ${rotation.formerId}). It is ${how} in ${rotation.formerFile}.`,
      'Take a new backup now.',
    )
  }
  stdout.write(`${lines.join('\n')}\n`)
}
