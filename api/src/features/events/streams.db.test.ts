import { once } from 'node:events'
import { connect } from 'node:net'
import { sql } from 'kysely'
import { expect, onTestFinished } from 'vitest'
import { fromNow, NOW } from '../../database/database.ts'
import { LIMITS } from '../../limits.ts'
import {
  addCustomerToken,
  addUser,
  Client,
  onPostgres,
  startTestPanel,
  test,
} from '../../testing/index.ts'
import { announce } from './changes.ts'
import { countStreams } from './places.ts'

const EVENTS = '/api/client/events'

/** Asks for a stream over a socket that never reads. */
async function withoutReading({ origin, cookies }: Client) {
  const socket = connect(Number(new URL(origin).port), '127.0.0.1').pause()
  socket.on('error', () => {})
  onTestFinished(() => void socket.destroy())
  await once(socket, 'connect')
  const cookie = [...cookies].map((pair) => pair.join('=')).join('; ')
  socket.write(`GET ${EVENTS} HTTP/1.1\r\nhost: x\r\ncookie: ${cookie}\r\n\r\n`)
  return socket
}

test("a user's streams are counted over their tokens and all processes", async ({
  panel,
  storage,
  admin,
}) => {
  const user = await addUser(admin)
  const { plain_text_token } = await addCustomerToken(user)
  const other = onPostgres ? await startTestPanel(storage, { role: 'api' }) : null
  const script = new Client((other ?? panel).url, { authorization: `Bearer ${plain_text_token}` })
  const leaving = new AbortController()
  onTestFinished(async () => {
    leaving.abort()
    await other?.stop()
  })

  const first = await user.client.listen()
  const asks = Array.from({ length: LIMITS.streams }, (_, index) =>
    (index % 2 ? user.client : script).fetch(EVENTS, { signal: leaving.signal }),
  )
  const replies = await Promise.all(asks)
  const refused = replies.filter(({ status }) => status !== 200)
  expect(refused.map(({ status, headers }) => [status, headers.has('retry-after')])).toEqual([
    [429, true],
  ])
  expect((await refused[0].json()).message).toContain('32 event streams')
  ;(await admin.listen()).close()

  first.close()
  await expect.poll(() => countStreams(panel.services.db, user.id)).toBe(replies.length - 1)
  ;(await user.client.listen()).close()
})

test("a killed process's places run out, and a live one renews its own", async ({
  panel,
  admin,
  hurry,
}) => {
  const { db } = panel.services
  const { id, client } = await addUser(admin)
  const places = db.query.updateTable('event_streams').where('user_id', '=', id)
  const left = Array(LIMITS.streams).fill({ user_id: id, expires_at: fromNow(60_000) })
  await db.query.insertInto('event_streams').values(left).execute()
  expect((await client.send('GET', EVENTS)).status).toBe(429)
  await places.set({ expires_at: NOW }).execute()

  hurry({ streamHeartbeat: 1000 })
  const stream = await client.listen()
  const far = sql<Date>`now() + interval '1 year'`
  await places.set({ expires_at: far }).where('expires_at', '>', NOW).execute()
  const isRenewed = async () => {
    const { rows } = await sql`
      select from event_streams where user_id = ${id} and expires_at > now() + interval '1 day'
    `.execute(db.query)
    return rows.length === 0
  }
  await expect.poll(isRenewed).toBe(true)

  // As after a freeze: its place may be another's by now.
  await places.set({ expires_at: fromNow(-60_000) }).execute()
  await expect.poll(() => stream.ended).toBe(true)
})

test('a caller that leaves at once keeps no place', async ({ panel, admin }) => {
  const { id, client } = await addUser(admin)
  const { db } = panel.services
  for (let visit = 0; visit < 5; visit++) (await withoutReading(client)).end()
  await client.fetch(EVENTS, { method: 'HEAD' })
  onTestFinished((await client.listen()).close)
  await expect.poll(() => countStreams(db, id)).toBe(1)
})

test('a reader that stalls is cut off', async ({ panel, admin }) => {
  const { db } = panel.services
  const { id, client } = await addUser(admin)
  await withoutReading(client)
  await expect.poll(() => countStreams(db, id)).toBe(1)

  const bulky = (index: number) => ({
    resource: 'server',
    userId: id,
    server: `${index}`.repeat(3500),
  })
  const batch = Array.from({ length: 90 }, (_, index) => bulky(10 + index))
  // The kernel's buffers take the first few.
  const floodOnce = async () => {
    await announce(db, ...batch)
    return countStreams(db, id)
  }
  await expect.poll(floodOnce).toBe(0)
})
