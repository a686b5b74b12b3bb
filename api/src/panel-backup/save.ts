import { join } from 'node:path'
import type { Database } from '../database/database.ts'
import { makeFolder, saveNewFile } from '../system/durable-files.ts'
import type { Vault } from '../installation/vault.ts'
import { BackupFile } from './backup-file.ts'
import { dump } from './dump.ts'
import { EXTENSION } from './format.ts'

export interface Saved {
  rows: number
  bytes: number
  keyId: string
}

/** Such as `berth-20261231T011500123Z.backup`. Names sort by age. */
export function backupName(prefix: string): string {
  return `${prefix}-${new Date().toISOString().replaceAll(/[-:.]/g, '')}${EXTENSION}`
}

/** It is read back as a restore would read it, before it gets its name. */
export async function saveBackup(
  path: string,
  content: Buffer | AsyncIterable<Buffer>,
  vault: Vault,
): Promise<Saved> {
  const saved = { rows: 0, bytes: 0, keyId: vault.keyId }
  await saveNewFile(path, content, async (written) => {
    const file = await BackupFile.open(written)
    if (file.header.key_id !== vault.keyId) throw new Error('the running panel has another key')
    saved.rows = await file.verify(vault)
    saved.bytes = file.bytes
  })
  return saved
}

/** Where Berth keeps the backups that it makes unasked. */
export function ownBackupsIn(dataDir: string): string {
  return join(dataDir, 'backups')
}

/** Call it with the tables locked. Gives the backup's path. */
export async function saveOwnBackup(
  db: Database,
  dataDir: string,
  occasion: string,
  vault: Vault,
): Promise<string> {
  const path = join(ownBackupsIn(dataDir), backupName(occasion))
  await makeFolder(ownBackupsIn(dataDir))
  await saveBackup(path, dump(db, vault), vault)
  return path
}
