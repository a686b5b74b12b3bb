import { describe, expect } from 'vitest'
import { ADMIN, addUser, signIn, test } from '../../testing/index.ts'

const USERS = '/api/admin/users'

describe('users', () => {
  test('are created, changed and deleted, and a blank password keeps the old one', async ({
    panel,
    admin,
  }) => {
    const { id, credentials } = await addUser(admin)
    const fields = { name: 'Renamed', email: credentials.email, root_admin: false }
    const changed = await admin.ok('PUT', `${USERS}/${id}`, { ...fields, password: '' })
    expect(changed).toEqual({
      id,
      ...fields,
      email_unconfirmed: false,
      email_verified_at: null,
      has_password: true,
      two_factor: false,
      servers_count: 0,
      created_at: expect.any(String),
    })

    const client = await signIn(panel.url, credentials)
    await admin.ok('DELETE', `${USERS}/${id}`)
    expect((await admin.send('GET', `${USERS}/${id}`)).status).toBe(404)
    expect((await client.send('GET', '/api/client/account')).status).toBe(401)
  })

  test('change by PATCH only in what is given, and a new e-mail is not a verified one', async ({
    panel,
    admin,
  }) => {
    const { id, email, credentials } = await addUser(admin)
    const user = panel.services.db.query.updateTable('users').where('id', '=', id)
    await user.set({ email_verified_at: new Date(0) }).execute()
    const patch = (body) => admin.ok('PATCH', `${USERS}/${id}`, body)

    expect(await patch({ name: 'Patched', password: null })).toMatchObject({
      name: 'Patched',
      email,
      email_verified_at: '1970-01-01T00:00:00.000Z',
    })
    await signIn(panel.url, credentials)
    expect(await patch({ email: `new-${email}` })).toMatchObject({
      name: 'Patched',
      email_verified_at: null,
    })
    expect(await admin.invalid('PATCH', `${USERS}/${id}`, { name: ' ' })).toEqual({
      name: 'This field is required.',
    })
    for (const filter of [`filter[id]=${id}`, 'filter[name]=patch']) {
      expect(await admin.get(`${USERS}?${filter}`)).toMatchObject([{ id }])
    }
  })

  test('get every bad field named at once', async ({ admin }) => {
    expect(
      await admin.invalid('POST', USERS, {
        email: 'no-at-sign',
        password: 'short',
        root_admin: 'maybe',
      }),
    ).toEqual({
      name: 'This field is required.',
      email: 'Must be an e-mail address.',
      password: 'Must be at least 8 characters.',
      root_admin: 'Must be true or false.',
    })
  })

  test('cannot share an e-mail in any case, and a refusal logs nothing', async ({ admin }) => {
    const entries = async () =>
      (await admin.send('GET', '/api/admin/activity')).body.meta.pagination.total
    const before = await entries()
    const replies = await Promise.all(
      ['twin@example.com', 'TWIN@example.com', ' Twin@Example.com'].map((email) =>
        admin.send('POST', USERS, { name: 'Twin', email, password: 'long enough' }),
      ),
    )
    expect(replies.map(({ status }) => status).toSorted((a, b) => a - b)).toEqual([200, 422, 422])
    expect(await entries()).toBe(before + 1)
  })

  test('are found by e-mail only when it matches whole', async ({ admin }) => {
    expect(await admin.get(`${USERS}?filter[email]=${ADMIN.email.toUpperCase()}`)).toHaveLength(1)
    expect(await admin.get(`${USERS}?filter[email]=${ADMIN.email.slice(1)}`)).toEqual([])
    expect(await admin.get(`${USERS}?filter[email]=`)).toEqual([])
    expect(await admin.get(`${USERS}?filter[*]=${ADMIN.email.slice(1)}`)).toHaveLength(1)
  })

  test('are filtered by role', async ({ admin }) => {
    await addUser(admin)
    const roles = async (query: string) =>
      new Set((await admin.get(`${USERS}?${query}`)).map((user) => user.root_admin))
    expect(await roles('filter[role]=admin')).toEqual(new Set([true]))
    expect(await roles('filter[role]=customer')).toEqual(new Set([false]))
    expect(await roles('filter[role]=')).toEqual(new Set([true, false]))
  })
})

describe('admins', () => {
  const demote = ({ name, email }) => ({ name, email, root_admin: false })

  test('lose their rights and their event stream the moment they are demoted', async ({
    admin,
  }) => {
    const second = await addUser(admin, { root_admin: true })
    const stream = await second.client.listen()
    await admin.ok('PUT', `${USERS}/${second.id}`, demote(second))

    expect((await second.client.send('GET', USERS)).status).toBe(403)
    await expect.poll(() => stream.ended).toBe(true)
  })

  test('always leave one of their number, even when two demote each other at once', async ({
    panel,
    admin,
  }) => {
    const [first] = await admin.get(`${USERS}?filter[email]=${ADMIN.email}`)
    expect(await admin.conflict('PUT', `${USERS}/${first.id}`, demote(first))).toContain(
      'only admin',
    )
    expect(await admin.conflict('DELETE', `${USERS}/${first.id}`)).toContain('your own account')

    const second = await addUser(admin, { root_admin: true })
    await Promise.all([
      admin.send('PUT', `${USERS}/${second.id}`, demote(second)),
      second.client.send('PUT', `${USERS}/${first.id}`, demote(first)),
    ])
    const { query } = panel.services.db
    expect(
      await query.selectFrom('users').select('id').where('root_admin', '=', true).execute(),
    ).toHaveLength(1)
    await query.updateTable('users').set({ root_admin: true }).where('id', '=', first.id).execute()
  })
})
