import { renameSync, symlinkSync, unlinkSync } from 'node:fs'
import { describe, expect, onTestFinished } from 'vitest'
import { fromNow } from '../../database/database.ts'
import { DAY, HOUR } from '../../durations.ts'
import { THROTTLES } from '../../limits.ts'
import { addToken, addUser, type Client, signIn } from '../../testing/index.ts'
import { countLoadError, MOST_PER_REMOTE, pruneLoadErrors } from './load-errors.ts'
import { bootOf, test } from './testing/environment.ts'

const OVERVIEW = '/api/admin/remotes'
const REPORTS = '/api/client/release/errors'
const FIREFOX = 'Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0'

const releaseOf = async (client: Client) => (await client.get('/api/client/release')).id
const pinOf = async (client: Client, name: string) =>
  (await bootOf(client)).remotes.find((remote) => remote.name === name)
const rowOf = async (admin: Client, name: string) =>
  (await admin.get(OVERVIEW)).remotes.find((remote) => remote.name === name)

async function logged(admin: Client, name: string) {
  const entries = await admin.get(`/api/admin/activity?filter[*]=${name}`)
  return entries.map(({ summary }) => summary).toReversed()
}

async function listenForReleases(client: Client) {
  const stream = await client.listen()
  onTestFinished(() => stream.close())
  return (resource = 'release') => stream.changes.filter((change) => change.resource === resource)
}

describe('the overview', () => {
  test('has the pins, refusals and history, and outlasts a bad file and a lost store', async ({
    admin,
    store,
  }) => {
    const { name, first, second } = store.publish('admin', '/admin/users')
    const made = { action: 'pin', at: '2026-01-31T00:00:00Z', by: 'ci', why: 'First release' }
    store.setEnvironment({ remotes: second, history: [{ revision: 1, ...made, remotes: first }] })

    const overview = await admin.get(OVERVIEW)
    expect(overview.environment).toEqual({ name: 'staging', revision: 2, previews: false })
    expect(overview.history).toMatchObject([
      {
        revision: 2,
        action: 'edit',
        by: null,
        changes: [{ remote: name, from: '1.0.0', to: '2.0.0' }],
      },
      { revision: 1, ...made, changes: [{ remote: name, from: null, to: '1.0.0' }] },
    ])
    expect(await rowOf(admin, 'ipam')).toMatchObject({ source: 'bundled', problems: [] })
    const refused = {
      version: '2.0.0',
      source: 'pinned',
      problems: [expect.stringContaining('/admin/users')],
    }
    expect(await rowOf(admin, name)).toMatchObject(refused)
    expect(await admin.get('/api/admin/remote-versions')).toMatchObject([
      { remote: name, version: '2.0.0' },
      { remote: name, version: '1.0.0' },
    ])

    store.setEnvironment('{ "remotes": ')
    expect((await admin.get(OVERVIEW)).fault).toContain('staging.json')

    renameSync(store.folder, `${store.folder}.away`)
    // A link to itself fails every read, even root's.
    symlinkSync(store.folder, store.folder)
    onTestFinished(() => {
      unlinkSync(store.folder)
      renameSync(`${store.folder}.away`, store.folder)
    })
    expect(await rowOf(admin, name)).toMatchObject(refused)
    expect((await admin.send('GET', '/api/admin/remote-versions')).body).toEqual({
      data: [],
      fault: expect.stringContaining(store.folder),
    })
  })
})

describe('a release', () => {
  test('reaches only those whom it concerns, is echoed, and is undone by a rollback', async ({
    admin,
    store,
    hurry,
  }) => {
    const [shop, billing] = [store.publish('user'), store.publish('admin')]
    const { client: customer } = await addUser(admin)
    const [adminHeard, customerHeard] = [
      await listenForReleases(admin),
      await listenForReleases(customer),
    ]
    hurry({ releaseEcho: 0 })
    const usual = { ...shop.first, ...billing.first }
    store.setEnvironment({ remotes: usual })
    await expect
      .poll(() => customerHeard())
      .toEqual([{ resource: 'release' }, { resource: 'release' }])
    const loaded = [(await bootOf(admin)).release, (await bootOf(customer)).release]
    expect([await releaseOf(admin), await releaseOf(customer)]).toEqual(loaded)

    const heardBefore = adminHeard().length
    store.setEnvironment({ remotes: { ...usual, ...billing.second } })
    await expect.poll(() => adminHeard().length).toBeGreaterThanOrEqual(heardBefore + 2)
    // Streams keep their order, so whatever the customer was told has arrived by this one.
    await admin.ok('POST', '/api/admin/settings/bulk', { settings: { app_name: 'Harbour' } })
    await expect.poll(() => customerHeard('settings')).toHaveLength(1)
    expect(customerHeard()).toHaveLength(2)
    expect(await releaseOf(admin)).not.toBe(loaded[0])
    expect(await releaseOf(customer)).toBe(loaded[1])

    store.setEnvironment({ remotes: billing.first })
    expect(await releaseOf(customer)).not.toBe(loaded[1])
    store.setEnvironment({ remotes: usual })
    expect([await releaseOf(admin), await releaseOf(customer)]).toEqual(loaded)
  })
})

describe('load errors', () => {
  test('are grouped, keep only a declared route, outlast a release, and can be cleared', async ({
    admin,
    store,
  }) => {
    const { name, first, second } = store.publish('user')
    store.setEnvironment({ remotes: first })
    const { client } = await addUser(admin)
    const report = { remote: name, version: '1.0.0', kind: 'crash', message: '<b>No</b>\nway' }
    const errors = `${OVERVIEW}/${name}/errors`

    await client.ok('POST', REPORTS, { ...report, route: `/${name}/7?token=secret` })
    expect(await admin.get(errors)).toMatchObject([
      { message: '<b>No</b> way', count: 1, route: null },
    ])
    const body = JSON.stringify({ ...report, route: `/${name}/:id` })
    const headers = { 'content-type': 'application/json', 'user-agent': FIREFOX }
    await Promise.all([1, 2, 3].map(() => client.fetch(REPORTS, { method: 'POST', body, headers })))
    expect(await admin.get(errors)).toMatchObject([
      { count: 4, route: `/${name}/:id`, browser: 'Firefox, Linux' },
    ])
    expect((await rowOf(admin, name)).reports).toBe(4)

    store.setEnvironment({ remotes: second })
    await client.ok('POST', REPORTS, { ...report, kind: 'chunk' })
    expect(await admin.get(errors)).toMatchObject([{ kind: 'chunk' }, { kind: 'crash' }])
    expect((await rowOf(admin, name)).reports).toBe(0)

    expect(await admin.ok('POST', `${errors}/clear`)).toEqual({ cleared: 2 })
    expect(await admin.ok('POST', `${errors}/clear`)).toEqual({ cleared: 0 })
    expect(await logged(admin, name)).toEqual([`Cleared the load errors of ${name}`])
  })

  test('are refused past their limits, and leave an idle session idle', async ({
    panel,
    admin,
    store,
  }) => {
    const [shop, billing] = [store.publish('user'), store.publish('admin')]
    store.setEnvironment({ remotes: { ...shop.first, ...billing.first } })
    const { id, client } = await addUser(admin)
    const { query } = panel.services.db
    const idle = await query
      .updateTable('sessions')
      .set({ last_active_at: fromNow(-HOUR) })
      .where('user_id', '=', id)
      .returning('last_active_at')
      .execute()
    const report = { remote: shop.name, version: '1.0.0', kind: 'entry', message: '' }

    const unknown = [
      { remote: 'nothing' },
      { version: '3.0.0' },
      { version: '../1.0.0' },
      { remote: billing.name },
    ]
    for (const change of unknown) {
      expect(await client.invalid('POST', REPORTS, { ...report, ...change })).toHaveProperty(
        'version',
      )
    }
    expect(
      await client.invalid('POST', REPORTS, { ...report, kind: 'other', message: 'x'.repeat(501) }),
    ).toEqual({
      kind: expect.stringContaining('Must be one of'),
      message: 'Must be at most 500 characters.',
    })
    expect((await client.send('POST', REPORTS, { ...report, more: 'x'.repeat(9000) })).status).toBe(
      413,
    )

    for (let sent = unknown.length; sent < THROTTLES['load-error'].allowed; sent++)
      await client.ok('POST', REPORTS, report)
    expect((await client.send('POST', REPORTS, report)).status).toBe(429)
    await admin.ok('POST', REPORTS, report)
    expect(
      await query
        .selectFrom('sessions')
        .select('last_active_at')
        .where('user_id', '=', id)
        .execute(),
    ).toEqual(idle)
  })

  test('are bounded for each remote, and expire', async ({ panel, admin }) => {
    const { db } = panel.services
    const report = { version: '1.0.0', kind: 'crash', route: null, browser: null } as const
    const messagesOf = async (remote: string) =>
      (await admin.get(`${OVERVIEW}/${remote}/errors`)).map(({ message }) => message)
    await countLoadError(db, { ...report, remote: 'quiet', message: 'old' })
    for (let count = 0; count <= MOST_PER_REMOTE; count++) {
      await countLoadError(db, { ...report, remote: 'noisy', message: String(count) })
    }
    expect(await messagesOf('noisy')).toHaveLength(MOST_PER_REMOTE)
    expect(await messagesOf('noisy')).not.toContain('0')
    expect(await messagesOf('quiet')).toEqual(['old'])

    const longAgo = fromNow(-15 * DAY)
    await db.query
      .updateTable('load_errors')
      .set({ last_seen_at: longAgo })
      .where('remote', '=', 'quiet')
      .execute()
    await pruneLoadErrors(db)
    expect(await messagesOf('quiet')).toEqual([])
    expect(await messagesOf('noisy')).toHaveLength(MOST_PER_REMOTE)
  })
})

describe('a preview', () => {
  test('reaches one session alone, until it is stopped or the session ends', async ({
    panel,
    admin,
    store,
  }) => {
    const { name, first } = store.publish('user')
    store.setEnvironment({ remotes: first, previews: true })
    const { client, credentials } = await addUser(admin, { root_admin: true })
    const otherSession = await signIn(panel.url, credentials)
    const before = await releaseOf(client)
    const start = () => client.ok('PUT', `${OVERVIEW}/${name}/preview`, { version: ' ２.０.０ ' })

    await start()
    expect(await pinOf(client, name)).toMatchObject({ version: '2.0.0', preview: true })
    expect(await releaseOf(client)).toBe((await bootOf(client)).release)
    expect(await rowOf(client, name)).toMatchObject({
      version: '1.0.0',
      preview: { version: '2.0.0' },
    })
    for (const other of [otherSession, admin]) {
      expect(await pinOf(other, name)).toMatchObject({ version: '1.0.0' })
      expect(await releaseOf(other)).toBe(before)
      expect((await other.send('DELETE', `/api/client/release/previews/${name}`)).status).toBe(404)
    }

    await client.ok('DELETE', `/api/client/release/previews/${name}`)
    expect(await pinOf(client, name)).not.toHaveProperty('preview')
    expect(await logged(admin, name)).toEqual([
      `Started a preview of ${name} 2.0.0`,
      `Ended the preview of ${name} 2.0.0`,
    ])

    await start()
    await client.ok('POST', '/auth/logout')
    await client.trySignIn(credentials)
    expect(await pinOf(client, name)).toMatchObject({ version: '1.0.0' })
  })

  test('stays in the environment where it began', async ({ panel, admin, store }) => {
    const { name, first } = store.publish('user')
    store.setEnvironment({ remotes: first, previews: true })
    await admin.ok('PUT', `${OVERVIEW}/${name}/preview`, { version: '2.0.0' })
    await panel.services.db.query
      .updateTable('previews')
      .set({ environment: 'trial' })
      .where('remote', '=', name)
      .execute()

    expect(await pinOf(admin, name)).toMatchObject({ version: '1.0.0' })
    expect(await rowOf(admin, name)).toMatchObject({ preview: null })
  })

  test('is refused unless the environment allows it, and the version would be pinned', async ({
    admin,
    store,
  }) => {
    const { name, first } = store.publish('admin', '/admin/users')
    const path = `${OVERVIEW}/${name}/preview`
    store.setEnvironment({ remotes: first })
    expect(await admin.conflict('PUT', path, { version: '2.0.0' })).toContain(
      'does not allow previews',
    )

    store.setEnvironment({ remotes: first, previews: true })
    expect(await admin.conflict('PUT', path, { version: '1.0.0' })).toContain('already gets')
    expect(await admin.conflict('PUT', path, { version: '2.0.0' })).toMatch(
      /checks refuse.*\/admin\/users/,
    )
    for (const version of ['3.0.0', '../1.0.0'])
      expect((await admin.send('PUT', path, { version })).status).toBe(404)
    const { client: script } = await addToken(admin)
    expect((await script.send('PUT', path, { version: '2.0.0' })).body.code).toBe(
      'token_session_only',
    )
    expect(await logged(admin, name)).toEqual([])
  })

  test.for(['demoted', 'forbidden', 'pruned', 'pinned'])(
    'ends for good once %s',
    async (cause, { admin, store }) => {
      const { name, first, second } = store.publish('user')
      const usual = { remotes: first, previews: true }
      store.setEnvironment(usual)
      const { id, client } = await addUser(admin, { root_admin: true })
      const setRole = (root_admin: boolean) =>
        admin.ok('PATCH', `/api/admin/users/${id}`, { root_admin })
      await client.ok('PUT', `${OVERVIEW}/${name}/preview`, { version: '2.0.0' })

      if (cause === 'demoted') await setRole(false)
      if (cause === 'forbidden') store.setEnvironment({ ...usual, previews: false })
      if (cause === 'pruned') store.prune(name, '2.0.0')
      if (cause === 'pinned') store.setEnvironment({ ...usual, remotes: second })
      await expect.poll(() => logged(admin, name)).toContain(`Ended the preview of ${name} 2.0.0`)

      await setRole(true)
      store.setEnvironment(usual)
      expect(await pinOf(client, name)).toMatchObject({ version: '1.0.0' })
    },
  )
})
