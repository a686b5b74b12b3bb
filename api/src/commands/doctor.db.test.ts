import { randomBytes } from 'node:crypto'
import { chmod, readdir, readFile, rm, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { sql } from 'kysely'
import { describe, expect, onTestFinished, vi } from 'vitest'
import { readConfig } from '../config.ts'
import { fromNow } from '../database/database.ts'
import { examineInstallation } from '../doctor/installation.ts'
import { checkRuntime } from '../doctor/machine.ts'
import { HOUR } from '../durations.ts'
import { SMTP_LOGIN, startMailbox } from '../features/mail/testing/mailbox.ts'
import { freePort } from '../system/free-port.ts'
import { startTestNode } from '../simulator/testing/index.ts'
import { isRepeat, nodeFields, onPostgres, test } from '../testing/index.ts'
import { ownFolder } from '../testing/own-folder.ts'
import { doctor } from './doctor.ts'

/** Checking the bundled remotes is most of a run's cost, and a store that is wrong skips it. */
const WITHOUT_REMOTES = { BERTH_STORE: 'ftp://store' }

async function run(env: object, options = {}) {
  let printed = ''
  const surroundings = { env, stdout: { write: (text) => (printed += text) }, exitCode: 0 }
  await doctor(surroundings, { patienceMs: 50_000, ...options })
  return { printed, exitCode: surroundings.exitCode }
}

/** Each check's findings, as "status: message". */
function byCheck(findings) {
  const checks: Record<string, string> = {}
  for (const { check, status, message } of findings) {
    checks[check] = `${checks[check] ?? ''}${status}: ${message}\n`
  }
  return checks
}

const examined = async (env: object) =>
  byCheck(JSON.parse((await run({ ...env, ...WITHOUT_REMOTES }, { json: true })).printed).findings)
const like = (pattern: RegExp) => expect.stringMatching(pattern)

test('a sound panel passes, while it runs', async ({ panel, storage, site }) => {
  const mailbox = await startMailbox()
  onTestFinished(() => mailbox.close())
  const { printed, exitCode } = await run({ ...storage.env, ...mailbox.env, BERTH_URL: panel.url })

  expect(printed).toMatch(new RegExp(`^ok +node ${site.node.name} +It answers.*simulated`, 'm'))
  for (const check of ['address', 'mail', 'database', 'schema', 'key', 'processes', 'operations']) {
    expect(printed).toMatch(new RegExp(`^ok +${check} `, 'm'))
  }
  // Without a build there is no front end, and nothing else may fail.
  expect(printed.match(/^FAIL(?!.*front end is not built).*/gm)).toBeNull()
  expect(exitCode).toBe(printed.includes('FAIL') ? 1 : 0)
  expect(mailbox.mailTo('admin@example.com')).toEqual([])
})

test.runIf(onPostgres)(
  'missing search indexes are named, with a fix that works',
  async ({ panel, storage }) => {
    const { query } = panel.services.db
    await sql`drop extension pg_trgm cascade`.execute(query)
    expect((await examined(storage.env)).database).toMatch(
      /^warn: .* Without the extension pg_trgm/,
    )

    await sql`select add_search_indexes()`.execute(query)
    expect((await examined(storage.env)).database).toMatch(/^ok/)
  },
)

test('a lost or another key fails, and only the nodes are skipped', async ({ panel, storage }) => {
  const file = join(storage.env.BERTH_DATA_DIR, 'secret.key')
  const key = await readFile(file)
  onTestFinished(() => writeFile(file, key, { mode: 0o600 }))
  await writeFile(file, randomBytes(32).toString('base64'))
  await chmod(file, 0o644)
  expect(await examined(storage.env), panel.url).toMatchObject({
    key: like(/^fail: The key in .* is not this database's/),
    'data folder': like(/warn: The key file is open to other users/),
    nodes: like(/^skip/),
    operations: like(/^ok/),
  })
  await rm(file)
  expect((await examined(storage.env)).key).toMatch(/^fail: .*secret.key is missing/)
  expect(await readdir(storage.env.BERTH_DATA_DIR)).not.toContain('secret.key')
})

// Where PostgreSQL has a turn, they are not to be listed as skipped.
if (!isRepeat) describe.skipIf(!onPostgres)('on PostgreSQL', needingPostgres)

function needingPostgres() {
  test('each node gets its own verdict, and one that hangs holds up no other', async ({
    panel,
    storage,
    admin,
    site,
  }) => {
    const hanging = await startTestNode()
    const { id, name } = await admin.ok(
      'POST',
      '/api/admin/nodes',
      nodeFields(hanging, site.location.id),
    )
    onTestFinished(async () => {
      await admin.send('DELETE', `/api/admin/nodes/${id}`)
      await hanging.close()
    })
    const { db } = panel.services
    const look = async (patienceMs = 50_000) =>
      byCheck(await examineInstallation(db, readConfig(storage.env), patienceMs))
    const pin = (tls_fingerprint) =>
      db.query.updateTable('nodes').set({ tls_fingerprint }).where('id', '=', id).execute()

    await pin(site.simulated.fingerprint.replace(/^../, (pair) => (pair === '00' ? '01' : '00')))
    site.simulated.faults.fillStorage()
    expect(await look()).toMatchObject({
      [`node ${name}`]: like(/^fail: The certificate .* is not the pinned one/),
      [`node ${site.node.name}`]: like(/^fail: Storage .* is full/),
    })
    await pin(hanging.fingerprint)
    hanging.faults.hang()
    // On a busy machine the other may be late too, and is then asked again.
    await expect
      .poll(() => look(2000))
      .toMatchObject({
        [`node ${name}`]: like(/^fail: .*no answer/i),
        [`node ${site.node.name}`]: like(/is full/),
      })
  })

  test('work that is not getting done is named', async ({ panel, storage, site }) => {
    const { db } = panel.services
    const { uuid } = await site.install()
    const { id } = await db.query
      .selectFrom('servers')
      .select('id')
      .where('uuid', '=', uuid)
      .executeTakeFirstOrThrow()
    // Inside a transaction that is undone, so that the panel's own worker mends none of it.
    const undone = db.transaction(async () => {
      const longAgo = fromNow(-HOUR)
      for (const change of [
        sql`update operations set finished_at = null, state = 'running', deadline_at = ${longAgo}
          where id = (select max(id) from operations where server_id = ${id})`,
        sql`insert into pgboss.job (name, start_after) values ('operation-turns', ${longAgo})`,
        sql`update processes set role = 'api', version = '0.0.1'`,
        sql`insert into outbox (user_id, letter, problem, created_at, expires_at)
          values (${site.owner.id}, '{}', 'Greeting never received', ${longAgo}, now())`,
        sql`insert into webhooks (url, sealed_secret, state, disabled_reason)
          values ('https://127.0.0.1/secret-path', '', 'disabled', 'Gone')`,
        sql`insert into inspections (node_id, vmid) values (${site.node.id}, 7777)`,
        sql`insert into findings (node_id, vmid, kind, details)
          values (${site.node.id}, 7777, 'stray', '{}')`,
        sql`insert into recovery (backup_taken_at) values (now())`,
      ]) {
        await change.execute(db.query)
      }
      throw byCheck(await examineInstallation(db, readConfig(storage.env), 50_000))
    })
    expect(await undone.catch((checks) => checks)).toMatchObject({
      operations: like(/^fail: A turn has waited 36\d\d s.*\nfail: Past their deadline.* web-1/),
      processes: like(/^fail: No worker is running.*\nwarn: .* different versions: .* and 0.0.1/),
      outbox: like(/^warn: 1 mail waited .*Greeting never received/),
      webhooks: like(/^warn: Webhook \d+ is disabled/),
      drift: like(/^warn: .*: 1 stray/),
      restore: like(/^fail: Berth is paused/),
    })
  })

  test('a newer schema and a wrong clock fail', async ({ panel, storage }) => {
    const { db } = panel.services
    await sql`insert into kysely_migration values ('9999-future', '')`.execute(db.query)
    onTestFinished(async () => {
      vi.useRealTimers()
      await sql`delete from kysely_migration where name = '9999-future'`.execute(db.query)
    })
    vi.setSystemTime(Date.now() - HOUR)
    expect(await examined(storage.env)).toMatchObject({
      schema: like(/^fail: It is from a newer Berth, with the migration 9999-future/),
      clock: like(/^fail: .* differ by 36\d\d s/),
      key: like(/^ok/),
      operations: like(/^skip/),
    })
  })
}

test('with everything broken, it reports each fault, makes nothing and prints no secret', async () => {
  const folder = ownFolder()
  const mailbox = await startMailbox()
  onTestFinished(() => mailbox.close())
  const closed = `127.0.0.1:${await freePort()}`
  const env = {
    ...mailbox.env,
    BERTH_DATA_DIR: join(folder, 'absent'),
    BERTH_DATABASE_URL: `postgres://berth:marked-1@${closed}/berth`,
    BERTH_SMTP_URL: mailbox.env.BERTH_SMTP_URL.replace(
      encodeURIComponent(SMTP_LOGIN.pass),
      'marked-2',
    ),
    BERTH_URL: `https://${closed}`,
    BERTH_REMOTES_URL: `http://${closed}`,
    BERTH_PORT: 'eighty',
    BERTH_METRICS_TOKEN: 'marked-3',
    BERTH_STORE: 's3://key:marked-4@bucket',
  }
  const { printed, exitCode } = await run(env, { json: true })
  const { ok, findings } = JSON.parse(printed)

  expect([ok, exitCode]).toEqual([false, 1])
  expect(byCheck(findings)).toMatchObject({
    settings: like(/BERTH_PORT.*BERTH_METRICS_TOKEN.*BERTH_REMOTES_URL.*BERTH_STORE/s),
    'data folder': like(/^warn: .*absent does not exist/),
    address: like(/proxy's address.*not ready from here: .*ECONNREFUSED/s),
    remotes: 'skip: It needs a valid BERTH_STORE.\n',
    mail: like(/^fail: .*Wrong password \[hidden\]/),
    database: like(/^fail: .*ECONNREFUSED/),
    nodes: 'skip: It needs the database.\n',
  })
  expect(printed).not.toContain('marked')
  expect(await readdir(folder)).toEqual([])

  const mistyped = await examined({ BERTH_DATA_DIR: folder, BERTH_DATABASE_URL: 'postgre://x' })
  expect(mistyped.database).toBe('skip: It needs a valid BERTH_DATABASE_URL.\n')
  const unpinned = await run({ BERTH_DATA_DIR: folder, BERTH_ENVIRONMENT: 'production' })
  expect(unpinned.printed).toMatch(/^FAIL +remotes .*production/m)
  expect(await readdir(folder)).toEqual([])
})

test('a runtime before 20.20 fails', () => {
  const statuses = ['18.20.8', '20.9.0', '20.20.0', '24.1.0'].map((at) => checkRuntime(at).status)
  expect(statuses).toEqual(['fail', 'fail', 'ok', 'ok'])
})
