import { readFile } from 'node:fs/promises'
import { sql } from 'kysely'
import { pino } from 'pino'
import { expect, onTestFinished } from 'vitest'
import { readConfig } from '../config.ts'
import { allNodes } from '../features/nodes/store.ts'
import { presentAdminOperation } from '../features/operations/present.ts'
import { describedOperation } from '../features/operations/store.ts'
import { presentAdminServers } from '../features/servers/present.ts'
import { servers } from '../features/servers/store.ts'
import { makeStorage, test } from '../testing/index.ts'
import type { Database } from './database.ts'
import { openDatabase } from './open.ts'
import { migrate, schemaState } from './schema.ts'

/** Every row, by table. */
async function contentsOf({ query }: Database) {
  const contents = {}
  for (const { name, schema } of await query.introspection.getTables()) {
    if (schema !== 'public') continue
    const all = sql`select * from ${sql.table(name)} order by 1, 2`
    contents[name] = (await all.execute(query)).rows
  }
  return contents
}

test('a database that an earlier release filled migrates whole, and reads as it did', async () => {
  const storage = await makeStorage()
  const db = await openDatabase(readConfig(storage.env), pino({ level: 'silent' }))
  onTestFinished(() => db.close().finally(() => storage.remove()))
  async function run(script: string) {
    for (const statement of script.trim().split(';\n')) await sql.raw(statement).execute(db.query)
  }
  async function migrateUntil(last: string) {
    const names = (await schemaState(db)).pending.filter((name) => name <= last)
    await db.transaction(() => migrate(db, names))
  }

  await run('drop schema public cascade;\ncreate schema public')
  await migrateUntil('0009-usage')
  await run(await readFile(new URL('testing/data-at-0009.sql', import.meta.url), 'utf8'))
  const before = await contentsOf(db)
  expect(before).toMatchObject({ servers: { length: 3 } })

  await migrateUntil('9999')
  expect(await contentsOf(db)).toMatchObject(before)
  const rows = await servers(db).orderBy('id').execute()
  expect(await presentAdminServers(db, rows, ['user', 'node'])).toMatchObject([
    { awaits_acceptance: false, host_address: '192.0.2.10', limits: { port_speed: 100 } },
    { status: 'suspended', pending_changes: { problem: null } },
    { status: 'install_failed', has_machine: false },
  ])
  expect(await allNodes(db)).toMatchObject([
    { cluster_members: ['pve'], servers_count: 2, health: { state: 'online' } },
    { cluster_members: ['pve'], servers_count: 1, health: { state: 'unknown' } },
  ])
  const operations = await Promise.all([1, 2].map((id) => describedOperation(db, id)))
  expect(operations.map(presentAdminOperation)).toMatchObject([
    { subject: 'Monday', cancel_obstacle: null },
    { state: 'failed', retry_obstacle: null },
  ])
  const inherited = db.query.selectFrom('inspections').select(['node_id', 'vmid'])
  expect(await inherited.where('is_inherited', '=', true).orderBy('node_id').execute()).toEqual([
    { node_id: 1, vmid: 100 },
    { node_id: 2, vmid: 100 },
  ])
  expect(await db.query.selectFrom('isos').select('state').execute()).toEqual([{ state: 'ready' }])
})
