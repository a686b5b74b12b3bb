import { closeSync, existsSync, openSync } from 'node:fs'
import { rename, rm } from 'node:fs/promises'
import { join } from 'node:path'
import { PGlite } from '@electric-sql/pglite'
import { tryLock } from 'fs-native-extensions'
import { fromPglite } from 'pg-boss'
import { StartupError } from '../startup-error.ts'
import { type Backend, BIGINT_OID } from './database.ts'
import { pgliteDialect } from './pglite-dialect.ts'
import { DURABLE } from './pglite-durability.ts'
import { PreparedStatements } from './pglite-statements.ts'

export class DatabaseInUse extends StartupError {}

export function hasEmbeddedDatabase(dataDir: string): boolean {
  return existsSync(join(dataDir, 'database'))
}

export async function openEmbedded(dataDir: string): Promise<Backend> {
  const lock = lockDataDir(dataDir)
  const lite = await openFolder(join(dataDir, 'database')).catch((error: unknown) => {
    closeSync(lock)
    throw error
  })
  const statements = new PreparedStatements(lite)
  const forQueue = fromPglite({
    query: (text, values) => statements.alone(text, values),
    // A script of several statements cannot be prepared.
    exec: async (text) => (text.includes(';') ? lite.exec(text) : [await statements.alone(text)]),
  })
  return {
    dialect: pgliteDialect(lite, statements),
    exclusive: true,
    queueOptions: { db: forQueue, backend: 'pglite' },
    async listen(channel, listener): Promise<void> {
      await lite.listen(channel, (payload) => listener.onMessage(payload))
    },
    async maintain(): Promise<void> {
      await lite.exec('vacuum analyze')
      await lite.exec('checkpoint')
    },
    async close(): Promise<void> {
      await lite.close()
      closeSync(lock)
    },
  }
}

/** Two processes on one folder silently lose commits. The kernel frees this lock even after a kill. */
function lockDataDir(dataDir: string): number {
  const descriptor = openSync(join(dataDir, 'database.lock'), 'a')
  if (tryLock(descriptor)) return descriptor
  closeSync(descriptor)
  throw new DatabaseInUse(
    `Another Berth process is using the embedded database in ${dataDir}.\n` +
      'Stop it first, give this one its own BERTH_DATA_DIR, or set BERTH_DATABASE_URL so that ' +
      'they share a PostgreSQL server.',
  )
}

async function openFolder(folder: string): Promise<PGlite> {
  if (!existsSync(folder)) {
    // Made aside and renamed, so that an interrupted first start leaves no half-made database.
    const unfinished = `${folder}.new`
    await rm(unfinished, { recursive: true, force: true })
    await (await PGlite.create(unfinished)).close()
    await rename(unfinished, folder)
  }
  return PGlite.create(folder, { ...DURABLE, parsers: { [BIGINT_OID]: Number } })
}
