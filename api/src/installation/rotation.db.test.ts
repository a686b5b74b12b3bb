import { randomBytes } from 'node:crypto'
import { readdir, readFile, stat, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { sql } from 'kysely'
import { expect, onTestFinished, test } from 'vitest'
import { restore } from '../commands/restore.ts'
import { rotateKey } from '../commands/rotate-key.ts'
import { readConfig } from '../config.ts'
import { openExistingDatabase } from '../database/open-existing.ts'
import {
  contentsIn,
  filledStorage,
  fixtures,
  inDatabase,
  run,
  SILENT,
} from '../panel-backup/testing/index.ts'
import { expectReadable } from '../panel-backup/testing/read-fixture.ts'
import { onPostgres } from '../testing/index.ts'
import { ownFolder } from '../testing/own-folder.ts'
import { openInstallation } from './installation.ts'
import { generateKey } from './keys.ts'
import { commitRotation } from './rotation.ts'
import { Vault } from './vault.ts'

const fixture = fixtures().at(-1)
const CLOSED = 'does not open'

/** Every sealed value anywhere in the database, as this key reads it. */
async function secretsIn(env, key: string) {
  const vault = new Vault(Buffer.from(key, 'base64'))
  const sealed = JSON.stringify(await contentsIn(env)).match(/v1:[\w+/=]{38,}/g) ?? []
  return sealed.map((text) => (vault.opens(text) ? vault.open(text) : CLOSED)).toSorted()
}

const keyFileIn = (env) => join(env.BERTH_DATA_DIR, 'secret.key')
const keyIn = (env) => readFile(keyFileIn(env), 'utf8')

test('rotating moves every secret to a new key, and older backups still restore', async () => {
  const storage = await filledStorage()
  const { env } = storage
  const secrets = await secretsIn(env, fixture.key)
  expect(secrets).toContain(fixture.node_secret)

  const printed = await run(rotateKey, env)
  const key = await keyIn(env)
  expect(printed).toContain(`Every secret (${secrets.length})`)
  expect(printed).not.toContain(key.trim())
  expect((await stat(keyFileIn(env))).mode & 0o777).toBe(0o600)
  expect(await secretsIn(env, key)).toEqual(secrets)
  expect(new Set(await secretsIn(env, fixture.key))).toEqual(new Set([CLOSED]))
  await expectReadable(storage, fixture)

  await run(restore, env, fixture.file, { replace: true })
  expect(await keyIn(env)).toBe(key)
  expect(await secretsIn(env, key)).toEqual(secrets)
})

test('a rotation that dies before or after its commit loses nothing', async () => {
  const { env } = await filledStorage()
  const config = readConfig(env)
  const secrets = await secretsIn(env, fixture.key)
  const start = () => inDatabase(env, (db) => openInstallation(db, config))

  const diesFirst = inDatabase(env, (db) =>
    db.transaction(async () => {
      await commitRotation(db, config, generateKey(''))
      throw new Error('killed')
    }),
  )
  await expect(diesFirst).rejects.toThrow('killed')
  await start()
  expect(await keyIn(env)).toBe(fixture.key)
  expect(await secretsIn(env, fixture.key)).toEqual(secrets)

  const next = generateKey('')
  await inDatabase(env, (db) => commitRotation(db, config, next))
  expect(await keyIn(env)).toBe(fixture.key)
  expect((await start()).vault.keyId).toBe(next.vault.keyId)
  expect(await secretsIn(env, await keyIn(env))).toEqual(secrets)

  await inDatabase(env, (db) => sql`update webhooks set sealed_secret = 'v1:'`.execute(db.query))
  const damaged = await contentsIn(env)
  await expect(run(rotateKey, env)).rejects.toThrow('A secret in webhooks.sealed_secret is damaged')
  expect(await contentsIn(env)).toEqual(damaged)
})

test('with BERTH_KEY the operator brings the new key, and none is left readable on disk', async () => {
  const storage = await filledStorage()
  const secrets = await secretsIn(storage.env, fixture.key)
  const newKeyFile = join(ownFolder(), 'new.key')
  const keys = [fixture.key, ...[1, 2].map(() => randomBytes(32).toString('base64'))]
  const withKey = (BERTH_KEY: string) => ({ ...storage.env, BERTH_KEY })
  await writeFile(keyFileIn(storage.env), 'unused')

  for (const turn of [0, 1]) {
    await writeFile(newKeyFile, keys[turn + 1])
    expect(await run(rotateKey, withKey(keys[turn]), { newKeyFile })).toContain('Set BERTH_KEY')
  }
  expect(await run(rotateKey, withKey(keys[1]), { newKeyFile })).toContain('already encrypted')
  const shelf = join(storage.env.BERTH_DATA_DIR, 'keys')
  const kept = (await readdir(shelf)).map((name) => readFile(join(shelf, name), 'utf8'))
  expect(await Promise.all(kept)).toEqual(Array(2).fill(expect.stringMatching(/^v1:/)))
  expect(await secretsIn(storage.env, keys[2])).toEqual(secrets)
  expect(await run(restore, withKey(keys[2]), fixture.file, { check: true })).toContain('is whole')
})

test.runIf(onPostgres)(
  'no process goes on with the old key, even one that was cut off',
  async () => {
    const { env } = await filledStorage()
    const config = readConfig(env)
    const other = await openExistingDatabase(config, SILENT)
    onTestFinished(() => other.close())
    const { vault } = await openInstallation(other, config)
    await other.transaction(() =>
      expect(run(rotateKey, env)).rejects.toThrow('Berth is still using this database: berth on'),
    )

    const cutOff = sql`select pg_terminate_backend(pg_backend_pid())`.execute(other.query)
    await expect(cutOff).rejects.toThrow()
    await run(rotateKey, env)
    const write = other.query.updateTable('nodes').set({ sealed_secret: vault.seal('stale') })
    await expect(write.execute()).rejects.toThrow('The encryption key has changed')
  },
)
