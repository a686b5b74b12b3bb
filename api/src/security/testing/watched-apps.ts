import { subscribe, unsubscribe } from 'node:diagnostics_channel'
import type { FastifyInstance } from 'fastify'

export interface WatchedApp {
  app: FastifyInstance
  /** As `GET /path`, from Fastify itself. */
  routes: string[]
}

/** Gives what `start` gives, with the Fastify instance that it made. `prepare` may add hooks. */
export async function watchingApp<T>(
  start: () => Promise<T>,
  prepare: (app: FastifyInstance) => void = () => {},
): Promise<T & WatchedApp> {
  const watched: WatchedApp[] = []
  function onMade({ fastify: app }) {
    const routes: string[] = []
    app.addHook('onRoute', ({ method, url }) => {
      routes.push(...[method].flat().map((each) => `${each} ${url}`))
    })
    prepare(app)
    watched.push({ app, routes })
  }
  subscribe('fastify.initialization', onMade)
  try {
    const started = await start()
    if (watched.length !== 1) throw new Error(`${watched.length} servers were made, not one.`)
    return { ...started, ...watched[0] }
  } finally {
    unsubscribe('fastify.initialization', onMade)
  }
}
