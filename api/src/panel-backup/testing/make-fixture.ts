/** `npm run fixture`: stores a small panel of this release, named after its last migration. */

import { readFile, rm, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { sql } from 'kysely'
import { expect, onTestFinished } from 'vitest'
import { backup } from '../../commands/backup.ts'
import { MIGRATIONS } from '../../database/migrations/index.ts'
import { startMailbox } from '../../features/mail/testing/mailbox.ts'
import {
  addSite,
  ADMIN,
  type Client,
  ownStorage,
  signIn,
  startTestPanel,
  test,
} from '../../testing/index.ts'
import { TRANSIENT_TABLES } from '../dump.ts'
import { addAccounts, addIntegrations, addServers } from './fixture-data.ts'
import { ROWS_BY_SQL } from './fixture-rows.ts'
import { contentsOf, FIXTURE_FOLDER, run } from './index.ts'

/** Fields that neither time nor a restore changes, by the path that lists them. */
function lastingFields({ site, web }) {
  const server = `/api/client/servers/${web.id}`
  return {
    '/api/admin/users': 'id name email root_admin created_at',
    '/api/admin/locations': 'id short_code description',
    '/api/admin/nodes': 'id name fqdn port token_id memory disk servers_count',
    '/api/admin/plans': 'id name limits',
    '/api/admin/servers': 'uuid name hostname vmid user_id node_id limits',
    '/api/admin/address-pools': 'id name',
    [`${site.poolPath}/addresses`]: 'id address cidr gateway server_id',
    [`${site.groupPath}/templates`]: 'uuid name vmid login_user',
    [`${site.nodePath}/isos`]: 'uuid name file_name',
    '/api/admin/coterms': 'id name fqdn',
    '/api/admin/tokens': 'id name',
    '/api/admin/webhooks': 'id url description',
    [`${server}/backups`]: 'uuid name size created_at',
    [`${server}/snapshots`]: 'uuid name',
    [`${server}/firewall`]: 'version inbound_policy rules',
    [`/api/admin/activity?filter[event]=server.create`]: 'id event summary created_at',
  }
}

async function readAll(admin: Client, fieldsByPath: Record<string, string>) {
  const replies = {}
  for (const [path, fields] of Object.entries(fieldsByPath)) {
    const pick = (record) =>
      Object.fromEntries(
        fields.split(' ').map((field) => {
          expect(record, path).toHaveProperty(field)
          return [field, record[field]]
        }),
      )
    const data = await admin.get(path)
    expect(data, path).not.toEqual([])
    replies[path] = Array.isArray(data) ? data.map(pick) : pick(data)
  }
  return replies
}

test('makes the fixture of this release', async ({ simulated }) => {
  const storage = await ownStorage()
  const mailbox = await startMailbox()
  onTestFinished(() => mailbox.close())
  const env = {
    ...mailbox.env,
    BERTH_URL: 'http://panel.example.com',
    BERTH_WEBHOOK_SUBNETS: '127.0.0.1',
  }
  const panel = await startTestPanel(storage, { env })
  onTestFinished(() => panel.stop())
  const { db } = panel.services
  const admin = await signIn(panel.url, ADMIN)
  const site = await addSite(admin, simulated)

  const integrations = await addIntegrations(admin)
  const web = await addServers(admin, site)
  const accounts = await addAccounts(admin, site, web, mailbox)
  const replies = await readAll(admin, lastingFields({ site, web }))
  const contents = await contentsOf(db)
  for (const [table, values] of Object.entries(ROWS_BY_SQL)) {
    if (contents[table].length > 0) continue
    await sql.raw(`insert into ${table} ${values}`).execute(db.query)
  }

  const empty = Object.entries(await contentsOf(db))
    .filter(([table, rows]) => rows.length === 0 && !TRANSIENT_TABLES.includes(table))
    .map(([table]) => table)
  expect(empty, 'Give these tables rows, in fixture-data.ts or fixture-rows.ts').toEqual([])

  const path = join(FIXTURE_FOLDER, String(Object.keys(MIGRATIONS).at(-1)))
  await rm(`${path}.backup`, { force: true })
  await run(backup, storage.env, `${path}.backup`)
  const facts = {
    note: 'Made by "npm run fixture" for tests. Nothing else has ever used these secrets.',
    key: (await readFile(join(storage.env.BERTH_DATA_DIR, 'secret.key'), 'utf8')).trim(),
    admin: ADMIN,
    node_secret: simulated.secret,
    ...integrations,
    ...accounts,
    replies,
  }
  await writeFile(`${path}.json`, `${JSON.stringify(facts, null, 2)}\n`)
})
