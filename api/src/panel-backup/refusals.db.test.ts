import { execFile } from 'node:child_process'
import { randomBytes } from 'node:crypto'
import { chown, readdir, readFile, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { sql } from 'kysely'
import { expect, test } from 'vitest'
import { backup } from '../commands/backup.ts'
import { restore } from '../commands/restore.ts'
import { rotateKey } from '../commands/rotate-key.ts'
import { onPostgres, ownStorage, startTestPanel } from '../testing/index.ts'
import { ownFolder } from '../testing/own-folder.ts'
import {
  addMigration,
  backupsIn,
  contentsIn,
  filledStorage,
  fixtures,
  inDatabase,
  run,
} from './testing/index.ts'

const { file, key } = fixtures().at(-1)
const OTHER_KEY = randomBytes(32).toString('base64')
const REPLACE = { replace: true }

test('a wrong key, a damaged file or a restore that fails halfway changes nothing', async () => {
  const { env } = await filledStorage()
  const folder = ownFolder()
  const before = await contentsIn(env)

  await expect(run(restore, env, file)).rejects.toThrow('Add --replace')
  const wrong = { ...env, BERTH_KEY: OTHER_KEY }
  await expect(run(restore, wrong, file, REPLACE)).rejects.toThrow(
    /encrypted with the key of id \w{12}\. The key in BERTH_KEY has id \w{12}\./,
  )
  await expect(run(backup, wrong, folder)).rejects.toThrow('BERTH_KEY is not the one')
  await expect(run(rotateKey, wrong)).rejects.toThrow('--new-key-file')
  const keyless = { ...env, BERTH_DATA_DIR: join(folder, 'absent') }
  await expect(run(restore, keyless, file, REPLACE)).rejects.toThrow('There is no key in')
  expect(await readdir(folder)).toEqual([])

  const cut = join(folder, 'cut.backup')
  await writeFile(cut, (await readFile(file)).subarray(0, -100))
  await expect(run(restore, env, cut, REPLACE)).rejects.toThrow('cut short')
  await expect(run(backup, env, cut)).rejects.toThrow('never replaces a file')
  expect(await run(restore, env, file, { ...REPLACE, check: true })).toContain('is whole')

  // It fails last, when the former tables are gone and every row is in.
  addMigration('9999-fails', 'select 1 / 0')
  await expect(run(restore, env, file, REPLACE)).rejects.toThrow('by zero. Nothing was changed.')

  expect(await contentsIn(env)).toEqual(before)
  expect(await backupsIn(env)).toEqual([])
})

test("what a restore replaces can be had back, and an operator's own table stays", async () => {
  const storage = await ownStorage()
  const { env } = storage
  const keyFile = join(ownFolder(), 'berth.env')
  await writeFile(
    keyFile,
    `\ufeff# BERTH_KEY=${OTHER_KEY}\r\nBERTH_PORT=1\r\nBERTH_KEY="${key}"\r\n`,
  )
  const panel = await startTestPanel(storage, { role: 'api' })
  const refusal = await run(restore, env, file, { ...REPLACE, keyFile }).catch(String)
  await panel.stop()
  expect(refusal).toContain('Berth is still using')
  const ask = (text: string) => inDatabase(env, (db) => sql.raw(text).execute(db.query))
  const addNote = () => ask('insert into notes default values returning id')
  if (onPostgres) await ask('create table notes (id smallserial)').then(addNote)
  const before = await contentsIn(env)

  const printed = await run(restore, env, file, { ...REPLACE, keyFile })
  const [kept] = await backupsIn(env)
  expect(printed).toContain(`What the database held before is in ${kept}.`)
  expect(printed).toContain("now encrypted with this panel's key")
  expect((await contentsIn(env)).users).toHaveLength(3)

  await run(restore, env, kept, REPLACE)
  const { users, installation, notes: own } = await contentsIn(env)
  expect([users, installation, own]).toEqual([before.users, before.installation, before.notes])
  if (onPostgres) expect((await addNote()).rows).toEqual([{ id: 2 }])
})

test('the built command says why it cannot write a backup, and leaves no file', async () => {
  const { env } = await filledStorage()
  const folder = ownFolder()
  const berth = join(import.meta.dirname, '../../../scripts/bin.js')
  // The embedded database could not be opened under this limit, so there a panel answers.
  const panel = onPostgres ? null : await startTestPanel({ env }, { role: 'api' })
  const limited = ['-c', 'ulimit -f 4; exec "$@"', 'sh', process.execPath, berth, 'backup', folder]
  const failure = await promisify(execFile)('/bin/sh', limited, { env }).catch((error) => error)
  await panel?.stop()
  expect(failure.code).toBe(1)
  expect(failure.stderr).toMatch(/^No backup was written to \S+: .*largest size allowed\.\n$/)
  expect(await readdir(folder)).toEqual([])
})

test.runIf(process.getuid?.() === 0)(
  "root may not restore into another user's folder",
  async () => {
    const env = { BERTH_DATA_DIR: ownFolder(), BERTH_KEY: key }
    await chown(env.BERTH_DATA_DIR, 4711, 4711)
    await expect(run(restore, env, file)).rejects.toThrow('Run this command as that user')
    expect(await readdir(env.BERTH_DATA_DIR)).toEqual([])
  },
)
