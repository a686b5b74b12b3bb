import { closeSync, existsSync, openSync } from 'node:fs'
import { rm, statfs } from 'node:fs/promises'
import { join } from 'node:path'
import { MIB } from '@berth/contracts'
import { PGlite } from '@electric-sql/pglite'
import { tryLock } from 'fs-native-extensions'
import { fromPglite } from 'pg-boss'
import { reasonOf } from '../errors.ts'
import { flushTree, renameDurably } from '../system/durable-files.ts'
import { StartupError } from '../startup-error.ts'
import { type Backend, BIGINT_OID, Database } from './database.ts'
import { pgliteDialect } from './pglite-dialect.ts'
import { DURABLE } from './pglite-durability.ts'
import { PreparedStatements } from './pglite-statements.ts'

export class DatabaseInUse extends StartupError {}

const CURRENT = 'database'
const UNFINISHED = 'database.new'
/** Complete, and about to become the current one. Whoever opens the folder next sees to that. */
const SUCCESSOR = 'database.next'

/** Less than one file of the database's log. */
const LEAST_ROOM = 16 * MIB

const PARSERS = { [BIGINT_OID]: Number }

export function hasEmbeddedDatabase(dataDir: string): boolean {
  return [CURRENT, SUCCESSOR].some((name) => existsSync(join(dataDir, name)))
}

export async function openEmbedded(dataDir: string): Promise<Backend> {
  const lock = lockDataDir(dataDir)
  try {
    if (!hasEmbeddedDatabase(dataDir)) await makeSuccessor(dataDir, () => Promise.resolve())
    return backendOf(await openCurrent(dataDir), () => closeSync(lock))
  } catch (error) {
    closeSync(lock)
    throw error
  }
}

export interface Replacement {
  /** Sees the database that is about to go, if there is one, and throws to keep it. */
  vacate(former: Database): Promise<void>
  fill(empty: Database): Promise<void>
}

/** The new database is built beside the former, so that neither a crash nor a full disk harms that. */
export async function replaceEmbedded(dataDir: string, steps: Replacement): Promise<void> {
  const lock = lockDataDir(dataDir)
  try {
    if (hasEmbeddedDatabase(dataDir)) await using(await openCurrent(dataDir), steps.vacate)
    await makeSuccessor(dataDir, steps.fill)
    await promoteSuccessor(dataDir)
  } finally {
    closeSync(lock)
  }
}

function backendOf(lite: PGlite, onClose?: () => void): Backend {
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
    // Its one connection lasts as long as its lock.
    vetConnections: () => undefined,
    async maintain(): Promise<void> {
      await lite.exec('vacuum analyze')
      await lite.exec('checkpoint')
    },
    async close(): Promise<void> {
      await lite.close().finally(onClose)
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

async function openCurrent(dataDir: string): Promise<PGlite> {
  await promoteSuccessor(dataDir)
  // What a killed restore left is as large as a database.
  await rm(join(dataDir, UNFINISHED), { recursive: true, force: true })
  const folder = join(dataDir, CURRENT)
  return PGlite.create(folder, { ...DURABLE, parsers: PARSERS }).catch(async (error: unknown) => {
    const reason = reasonOf(await withCause(error, dataDir))
    throw new StartupError(
      `Cannot open the embedded database in ${folder}: ${reason}.\n` +
        'If it is damaged, move that folder away and restore a backup.',
    )
  })
}

/** Made aside and renamed, so that an interruption leaves no half-made database. */
async function makeSuccessor(dataDir: string, fill: Replacement['fill']): Promise<void> {
  const folder = join(dataDir, UNFINISHED)
  await rm(folder, { recursive: true, force: true })
  try {
    await using(await PGlite.create(folder, { parsers: PARSERS }), fill)
    await flushTree(folder)
    await renameDurably(folder, join(dataDir, SUCCESSOR))
  } catch (error) {
    throw await withCause(error, dataDir)
  } finally {
    await rm(folder, { recursive: true, force: true })
  }
}

async function promoteSuccessor(dataDir: string): Promise<void> {
  if (!existsSync(join(dataDir, SUCCESSOR))) return
  await rm(join(dataDir, CURRENT), { recursive: true, force: true })
  await renameDurably(join(dataDir, SUCCESSOR), join(dataDir, CURRENT))
}

/** PGlite meets a full disk in many ways, and few of them name it. */
async function withCause(error: unknown, dataDir: string): Promise<unknown> {
  if (error instanceof StartupError) return error
  const { bavail, bsize } = await statfs(dataDir)
  if (bavail * bsize < LEAST_ROOM) return new Error('the disk is full')
  return error instanceof Error ? error : new Error(`PGlite failed with ${JSON.stringify(error)}`)
}

function using(lite: PGlite, work: (db: Database) => Promise<void>): Promise<void> {
  return new Database(backendOf(lite)).closeAfter(work)
}
