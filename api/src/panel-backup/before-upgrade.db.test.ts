import { randomBytes } from 'node:crypto'
import { writeFile } from 'node:fs/promises'
import { Migrator } from 'kysely'
import { expect, test } from 'vitest'
import { backup } from '../commands/backup.ts'
import { knownNodes } from '../commands/node-check/known-nodes.ts'
import { resetPassword } from '../commands/reset-password.ts'
import { restore } from '../commands/restore.ts'
import { rotateKey } from '../commands/rotate-key.ts'
import { readConfig } from '../config.ts'
import { MIGRATIONS } from '../database/migrations/index.ts'
import { onPostgres } from '../testing/index.ts'
import { ownFolder } from '../testing/own-folder.ts'
import {
  addMigration,
  backupsIn,
  contentsIn,
  filledStorage,
  fixtures,
  inDatabase,
  run,
  startOn,
} from './testing/index.ts'

test('an upgrade is backed up once, an older release then stays out, and the backup leads back', async () => {
  const { env } = await filledStorage()
  const before = await contentsIn(env)
  const NEXT = ['9999-next', 'alter table users drop name', 'create table next (id int)'] as const
  const uninstall = addMigration(...NEXT)

  const wrongKey = { ...env, BERTH_KEY: randomBytes(32).toString('base64') }
  await expect(startOn(wrongKey)).rejects.toThrow('BERTH_KEY is not the one')
  await Promise.all((onPostgres ? [1, 2, 3] : [1]).map(() => startOn(env)))
  const [wayBack, ...others] = await backupsIn(env)
  expect(others).toEqual([])
  const upgraded = await contentsIn(env)
  expect(upgraded.next).toEqual([])

  uninstall()
  const commands = [
    () => startOn(env),
    async () => run(backup, env, ownFolder()),
    () => run(restore, env, wayBack, { replace: true }),
    () => run(rotateKey, env),
    () => run(resetPassword, env, 'admin@example.com', {}),
    () => knownNodes(readConfig(env)),
  ]
  for (const command of commands) {
    await expect(command()).rejects.toThrow(/^This database is from a newer Berth.*9999-next/)
  }

  addMigration(...NEXT)
  expect(await contentsIn(env)).toEqual(upgraded)
  expect(await run(restore, env, wayBack, { replace: true, migrate: false })).toContain('stays at')
  uninstall()
  await startOn(env)
  const back = await contentsIn(env)
  expect(Object.keys(back)).toEqual(Object.keys(before))
  expect([back.users, back.servers]).toEqual([before.users, before.servers])
})

test('the way back to the release before the pause ends its unfinished operations too', async () => {
  const { env } = await filledStorage(fixtures()[0], { migrate: false })
  await inDatabase(env, async (db) => {
    // That release ran Kysely's migrator, which must find nothing amiss and nothing to do.
    const itsOwn = Object.keys(MIGRATIONS).filter((name) => name <= '0028-samples')
    const migrations = Object.fromEntries(itsOwn.map((name) => [name, { up: expect.fail }]))
    const provider = { getMigrations: () => Promise.resolve(migrations) }
    expect(await new Migrator({ db: db.query, provider }).migrateToLatest()).toEqual({
      results: [],
    })

    const servers = db.query.selectFrom('servers').select('status').where('name', '=', 'installing')
    expect(await servers.execute()).toEqual([{ status: 'install_failed' }])
    const running = db.query.selectFrom('operations').select('id').where('finished_at', 'is', null)
    expect(await running.execute()).toEqual([])
  })
})

test('only the newest are kept, and a migration that fails costs none of them', async () => {
  const env = { ...(await filledStorage()).env, BERTH_UPGRADE_BACKUPS: '2' }
  const made: string[] = []
  for (const name of ['9991-a', '9992-b', '9993-c']) {
    addMigration(name)
    await startOn(env)
    made.push(String((await backupsIn(env)).at(-1)))
  }
  expect(await backupsIn(env)).toEqual(made.slice(1))

  const before = await contentsIn(env)
  // As starts that were killed leave them: one too many, and one unfinished.
  for (const left of [made[0], `${made[2]}.0000.partial`]) await writeFile(left, '')
  addMigration('9994-fails', 'delete from activity', 'select 1 / 0')
  await expect(startOn(env)).rejects.toThrow('could not be migrated and is unchanged')
  expect(await backupsIn(env)).toEqual(made.slice(1))
  expect(await contentsIn(env)).toEqual(before)
})
