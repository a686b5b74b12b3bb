import { LATE, withPatience } from '@berth/deploy'
import type { FastifyInstance } from 'fastify'
import { Gauge, Registry } from 'prom-client'
import type { Services } from '../services.ts'
import { measureProcess } from './of-process.ts'
import { readInstallation } from './of-installation.ts'

/** Gives the function that answers a scrape. */
export function collectMetrics(
  app: FastifyInstance,
  services: Services,
): () => Promise<{ contentType: string; text: string }> {
  const { db, log, timing } = services
  const own = measureProcess(app, services)
  const databaseUp = new Gauge({
    name: 'berth_database_up',
    help: 'Whether the database answered this scrape in time.',
    registers: [own],
  })
  let reading: Promise<Registry> | null = null

  return async () => {
    // Scrapes share a reading, so that a database that hangs gets one and not one from each.
    reading ??= readInstallation(db).finally(() => (reading = null))
    const shared = await withPatience(timing.scrape, reading).catch((err: unknown): typeof LATE => {
      log.warn({ err }, "a scrape went without the database's figures")
      return LATE
    })
    databaseUp.set(shared === LATE ? 0 : 1)
    const all = shared === LATE ? own : Registry.merge([own, shared])
    return { contentType: all.contentType, text: await all.metrics() }
  }
}
