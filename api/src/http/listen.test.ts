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
