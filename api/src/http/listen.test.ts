import { once } from 'node:events'
import { connect } from 'node:net'
import Fastify from 'fastify'
import { Client } from 'undici'
import { expect, onTestFinished, test } from 'vitest'
import { listen } from './listen.ts'

test('a request that is under way at the stop is answered, and its connection then closed', async () => {
  const app = Fastify({ keepAliveTimeout: 3_600_000 })
  let closed
  app.get('/', async () => {
    closed = app.close()
    await expect.poll(() => app.server.listening).toBe(false)
    return 'answered'
  })
  const client = new Client(await listen(app, { host: '127.0.0.1', port: 0 }))
  onTestFinished(() => client.destroy())

  const { body } = await client.request({ method: 'GET', path: '/' })

  expect(await body.text()).toBe('answered')
  await expect(closed).resolves.toBeUndefined()
})

test('a connection that a browser opened ahead and never used does not hold up the stop', async () => {
  const app = Fastify()
  const { port } = new URL(await listen(app, { host: '127.0.0.1', port: 0 }))
  const unused = connect(Number(port), '127.0.0.1')
  onTestFinished(() => void unused.destroy())
  await once(app.server, 'connection')

  await expect(app.close()).resolves.toBeUndefined()
})
