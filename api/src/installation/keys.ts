/** Where encryption keys are kept: the panel's own, and in `keys/` those before and after it. */

import { randomBytes } from 'node:crypto'
import { existsSync } from 'node:fs'
import { readdir, readFile } from 'node:fs/promises'
import { join } from 'node:path'
import type { Config } from '../config.ts'
import { reasonOf } from '../errors.ts'
import { makeFolder, saveNewFile } from '../system/durable-files.ts'
import { StartupError } from '../startup-error.ts'
import { KEY_BYTES, Vault } from './vault.ts'

export type KeySettings = Pick<Config, 'dataDir' | 'key'>

export interface Key {
  vault: Vault
  /** In base64. */
  text: string
  /** A file's path, or `BERTH_KEY`. */
  source: string
}

/** A `next` key waits for its rotation to commit. A `sealed` one is encrypted with its successor. */
type Shelf = 'next' | 'retired' | 'sealed'

export function keyFileOf({ dataDir }: KeySettings): string {
  return join(dataDir, 'secret.key')
}

export function generateKey(source: string): Key {
  return parseKey(randomBytes(KEY_BYTES).toString('base64'), source)
}

/** Null if `BERTH_KEY` is unset and there is no key file. */
export async function readPanelKey(settings: KeySettings): Promise<Key | null> {
  if (settings.key !== null) return parseKey(settings.key, 'BERTH_KEY')
  return existsSync(keyFileOf(settings)) ? readKeyFile(keyFileOf(settings)) : null
}

export async function readKeyFile(file: string): Promise<Key> {
  const content = await readFile(file, 'utf8').catch((error: unknown) => {
    throw new StartupError(`Cannot read the key in ${file}: ${reasonOf(error)}.`)
  })
  return parseKey(content, file)
}

/** Makes it the panel's key, where there is none. */
export async function installKey(settings: KeySettings, key: Key): Promise<void> {
  await saveKey(keyFileOf(settings), key.text)
}

/** Gives the file's path. */
export async function shelveKey(
  { dataDir }: KeySettings,
  shelf: Shelf,
  keyId: string,
  text: string,
): Promise<string> {
  const folder = join(dataDir, 'keys')
  const file = join(folder, `${Date.now()}-${keyId}.${shelf}`)
  await makeFolder(folder)
  await saveKey(file, text)
  return file
}

export async function nextKeys(settings: KeySettings): Promise<Key[]> {
  return Promise.all((await shelved(settings, 'next')).map(readKeyFile))
}

/** Every key that a backup of this panel may need, after the `given` ones. */
export async function keyring(settings: KeySettings, given: Key[]): Promise<Key[]> {
  const retired = await Promise.all((await shelved(settings, 'retired')).map(readKeyFile))
  const keys = [...given, ...(await nextKeys(settings)), ...retired]
  for (const file of await shelved(settings, 'sealed')) {
    const sealed = await readFile(file, 'utf8')
    const successor = keys.find(({ vault }) => vault.opens(sealed))
    if (successor) keys.push(parseKey(successor.vault.open(sealed), file))
  }
  return keys
}

/** The newest first. */
async function shelved({ dataDir }: KeySettings, shelf: Shelf): Promise<string[]> {
  const folder = join(dataDir, 'keys')
  const names = existsSync(folder) ? await readdir(folder) : []
  const files = names.filter((name) => name.endsWith(`.${shelf}`)).map((name) => join(folder, name))
  return files.toSorted().toReversed()
}

function saveKey(file: string, text: string): Promise<void> {
  return saveNewFile(file, `${text}\n`).catch((error: unknown) => {
    throw new StartupError(`Cannot write the key to ${file}: ${reasonOf(error)}.`)
  })
}

/** Also from a settings file. Decoding skips what editors add: spaces, quotes and byte order marks. */
function parseKey(content: string, source: string): Key {
  const setting = /^[^#\n]*\bBERTH_KEY\s*=(.*)/m.exec(content)?.[1]
  const bytes = Buffer.from(setting ?? content, 'base64')
  if (bytes.length !== KEY_BYTES) {
    throw new StartupError(
      `${source} must hold ${KEY_BYTES} bytes in base64, as "openssl rand -base64 ${KEY_BYTES}" prints.`,
    )
  }
  return { vault: new Vault(bytes), text: bytes.toString('base64'), source }
}
