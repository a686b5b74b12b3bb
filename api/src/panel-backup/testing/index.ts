import { readdirSync, readFileSync } from 'node:fs'
import { readdir, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { sql } from 'kysely'
import { pino } from 'pino'
import { onTestFinished } from 'vitest'
import { restore } from '../../commands/restore.ts'
import { readConfig } from '../../config.ts'
import type { Database } from '../../database/database.ts'
import { MIGRATIONS } from '../../database/migrations/index.ts'
import { openDatabase } from '../../database/open.ts'
import { openExistingDatabase } from '../../database/open-existing.ts'
import { allTables } from '../../database/schema.ts'
import { ownStorage, type Storage } from '../../testing/index.ts'

export const SILENT = pino({ level: 'silent' })
export const FIXTURE_FOLDER = join(import.meta.dirname, 'fixtures')

type Env = Storage['env']

/** The oldest first: each with its backup's `file`, its key, its logins and what the API gave. */
export function fixtures() {
  const names = readdirSync(FIXTURE_FOLDER).filter((name) => name.endsWith('.backup'))
  return names.toSorted().map((name) => {
    const file = join(FIXTURE_FOLDER, name)
    return { name, file, ...JSON.parse(readFileSync(file.replace(/backup$/, 'json'), 'utf8')) }
  })
}

/** Gives what the command printed. */
export async function run(command, env: object, ...args: unknown[]) {
  let printed = ''
  await command({ env, stdout: { write: (text: string) => (printed += text) } }, ...args)
  return printed
}

/** A database with a fixture's data, and its key in `secret.key`. */
export async function filledStorage(fixture = fixtures().at(-1), flags = {}) {
  const storage = await ownStorage({ bare: true })
  await writeFile(join(storage.env.BERTH_DATA_DIR, 'secret.key'), fixture.key)
  await run(restore, storage.env, fixture.file, flags)
  return storage
}

export async function inDatabase<T>(env: Env, work: (db: Database) => Promise<T>) {
  const db = await openExistingDatabase(readConfig(env), SILENT, { mayBeOlder: true })
  return db.closeAfter(work)
}

/** What a start does to the database before anything else. */
export async function startOn(env: object) {
  await (await openDatabase(readConfig({ ...env }), SILENT)).close()
}

/** Every row as text, by table. It shares no code with the backup. */
export function contentsOf(db: Database) {
  return db.transaction(async () => {
    await sql`select set_config('timezone', 'UTC', true), set_config('extra_float_digits', '1', true),
      set_config('intervalstyle', 'iso_8601', true)`.execute(db.query)
    const contents: Record<string, string[]> = {}
    for (const table of await allTables(db)) {
      const all = sql<{ text: string }>`select whole::text as text from ${sql.id(table)} as whole`
      contents[table] = (await all.execute(db.query)).rows.map(({ text }) => text).toSorted()
    }
    return contents
  })
}

export function contentsIn(env: Env) {
  return inDatabase(env, contentsOf)
}

export function backupsIn({ BERTH_DATA_DIR }: Env) {
  const folder = join(BERTH_DATA_DIR, 'backups')
  const inFolder = (names: string[]) => names.toSorted().map((name) => join(folder, name))
  return readdir(folder).then(inFolder, () => [])
}

/** Makes this process a later release, until the test ends or the result is called. */
export function addMigration(name: string, ...statements: string[]) {
  MIGRATIONS[name] = statements
  const remove = () => void Reflect.deleteProperty(MIGRATIONS, name)
  onTestFinished(remove)
  return remove
}
