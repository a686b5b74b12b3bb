import { expect } from 'vitest'
import { addToken, addUser, type Client, test } from '../../testing/index.ts'

const ACTIVITY = '/api/client/activity'

test('filters narrow the log, and each owner keeps their own part of it', async ({
  panel,
  admin,
  site,
}) => {
  const server = await site.install()
  const first = site.owner.client
  const second = await addUser(admin)
  const eventsOf = async (client: Client, query: string) =>
    (await client.get(`${ACTIVITY}?${query}`)).map(({ event }) => event)

  expect(await eventsOf(first, `filter[server]=${server.uuid.toUpperCase()}`)).toEqual([
    'server.install',
    'server.create',
  ])
  expect(await first.get(`${ACTIVITY}?filter[event]=server.create`)).toMatchObject([
    { actor: { is_self: false }, ip: null, server: { uuid_short: server.id } },
  ])
  expect(await first.get(`${ACTIVITY}/choices`)).toEqual({
    events: ['server.create', 'server.install', 'session.login', 'user.create'],
    servers: [{ uuid_short: server.id, name: server.name }],
  })

  const ofSecond = await admin.get(`/api/admin/activity?filter[user_id]=${second.id}`)
  expect(ofSecond.map(({ event }) => event)).toEqual(['session.login', 'user.create'])

  const midnightInIndia = new Date('2030-01-31T18:30:00Z')
  await panel.services.db.query
    .updateTable('activity')
    .set({ created_at: midnightInIndia })
    .where('event', '=', 'server.create')
    .execute()
  const midnight = encodeURIComponent('2030-02-01T00:00:00+05:30')
  expect(await eventsOf(first, `filter[since]=${midnight}`)).toEqual(['server.create'])
  expect(await eventsOf(first, `filter[before]=${midnight}`)).not.toContain('server.create')
  expect(await first.invalid('GET', `${ACTIVITY}?filter[since]=2030-02-01`)).toEqual({
    'filter[since]': expect.stringContaining('with its zone'),
  })

  await admin.ok('PATCH', `/api/admin/servers/${server.uuid}`, {
    user_id: second.id,
    name: 'theirs',
  })
  await admin.ok('POST', `/api/admin/servers/${server.uuid}/settings/suspend`)
  expect(await eventsOf(second.client, `filter[server]=${server.id}`)).toEqual([
    'server.suspend',
    'server.rename',
    'server.owner',
  ])
  expect(await eventsOf(first, 'filter[*]=theirs')).toEqual([])
  expect(await eventsOf(second.client, `filter[*]=${server.name}`)).toEqual([])
  expect(await first.get(`${ACTIVITY}?filter[*]=${server.name}`)).toMatchObject(
    ['server.owner', 'server.install', 'server.create'].map((event) => ({
      event,
      server: { name: server.name, uuid_short: null },
    })),
  )
  expect((await first.get(`${ACTIVITY}/choices`)).servers).toEqual([])
})

test("a customer's search does not give away the name of an admin's token", async ({ admin }) => {
  const [customer, { name, client: billing }] = [await addUser(admin), await addToken(admin)]
  await billing.ok('PATCH', `/api/application/users/${customer.id}`, { name: 'Renamed' })
  const search = `filter[event]=user.update&filter[*]=${encodeURIComponent(name)}`

  expect(await admin.get(`/api/admin/activity?${search}`)).toHaveLength(1)
  expect(await customer.client.get(`${ACTIVITY}?filter[event]=user.update`)).toHaveLength(1)
  expect(await customer.client.get(`${ACTIVITY}?${search}`)).toEqual([])
})
