import { randomUUID } from 'node:crypto'
import type { Database } from '../database/database.ts'
import { ownTables } from '../database/schema.ts'
import { reasonOf } from '../errors.ts'
import { renameDurably } from '../system/durable-files.ts'
import { StartupError } from '../startup-error.ts'
import {
  generateKey,
  installKey,
  type Key,
  keyFileOf,
  type KeySettings,
  nextKeys,
  readPanelKey,
} from './keys.ts'
import type { Vault } from './vault.ts'

export interface Installation {
  /** Marks this installation's VMs apart from another's on the same cluster. */
  id: string
  vault: Vault
}

interface StoredInstallation {
  id: string
  /** The id, sealed, by which the right key is known. */
  key_check: string
}

/** Pairs the database with its encryption key, making both identity and key on the first start. */
export async function openInstallation(db: Database, settings: KeySettings): Promise<Installation> {
  const installation = await db.transaction(async () => {
    await db.lock('installation')
    const stored = (await storedInstallation(db)) ?? (await createInstallation(db, settings))
    return { id: stored.id, vault: (await keyOf(stored, settings)).vault }
  })
  // The key changes only while no process is connected. One that was cut off must stay out.
  db.backend.vetConnections(async (read) => {
    if (installation.vault.opens(await read('select key_check from installation'))) return
    throw new Error('The encryption key has changed. Start this process again with the new one.')
  })
  return installation
}

/** Undefined until a panel has started on the database, which is then still empty. */
export async function storedInstallation(db: Database): Promise<StoredInstallation | undefined> {
  if (!(await ownTables(db)).includes('installation')) return undefined
  return db.query.selectFrom('installation').select(['id', 'key_check']).executeTakeFirst()
}

/** The panel's key, if it is this database's. It ends a rotation that has committed. */
export async function keyOf(stored: StoredInstallation, settings: KeySettings): Promise<Key> {
  const fits = ({ vault }: Key): boolean => vault.opens(stored.key_check)
  const key = await readPanelKey(settings)
  if (key && fits(key)) return key

  const next = settings.key === null ? (await nextKeys(settings)).find(fits) : undefined
  if (next) return promote(next, keyFileOf(settings))
  throw new StartupError(
    key
      ? `The key in ${key.source} is not the one that this database's secrets were encrypted with.`
      : `This database's secrets are encrypted, and the key is not in ${keyFileOf(settings)}.\n` +
          'Put that file back, or set BERTH_KEY to its content.',
  )
}

async function promote(next: Key, keyFile: string): Promise<Key> {
  await renameDurably(next.source, keyFile).catch((error: unknown) => {
    throw new StartupError(
      `The key was changed, but ${keyFile} cannot be replaced: ${reasonOf(error)}.\n` +
        `Put the content of ${next.source} there.`,
    )
  })
  return { ...next, source: keyFile }
}

async function createInstallation(
  db: Database,
  settings: KeySettings,
): Promise<StoredInstallation> {
  let key = await readPanelKey(settings)
  if (!key) await installKey(settings, (key = generateKey(keyFileOf(settings))))
  const id = randomUUID()
  const stored = { id, key_check: key.vault.seal(id) }
  await db.query.insertInto('installation').values(stored).execute()
  return stored
}
