import { startBackground } from './processes/background.ts'
import { startDemoNode } from './features/demo/demo.ts'
import { ChangeFeed } from './features/events/change-feed.ts'
import { type FirstAdmin, setUpEmptyDatabase } from './processes/first-start.ts'
import { openServices, type ProcessOptions } from './processes/open-services.ts'
import { buildApp } from './http/app.ts'
import { listen } from './http/listen.ts'
import { buildWorkerApp } from './http/worker-app.ts'
import { serveLocally } from './processes/local-socket.ts'
import { backupInMemory } from './panel-backup/dump.ts'
import { startParts } from './processes/parts.ts'
import type { Services } from './services.ts'

export interface PanelOptions extends ProcessOptions {
  demo?: boolean
  /** `api` leaves the background work to other processes. */
  role?: 'all' | 'api'
}

export interface WorkerProcess {
  /** Null unless it listens, for health checks and metrics. */
  url: string | null
  services: Services
  stop(): Promise<void>
}

export interface Panel extends WorkerProcess {
  /** Where it listens, which behind a proxy is not its public address. */
  url: string
  /** Null unless this start found an empty database. */
  firstAdmin: FirstAdmin | null
}

/** What `berth serve` runs. */
export function startPanel(options: PanelOptions): Promise<Panel> {
  const { config, log, demo, role = 'all' } = options
  return startParts(log, async (onStop) => {
    const services = await openServices(options, role, onStop)
    if (services.db.backend.exclusive) {
      const commands = await serveLocally(config.dataDir, log, {
        backup: () => backupInMemory(services.db, services.installation.vault),
        async doctor(): Promise<Buffer> {
          const { examineInstallation } = await import('./doctor/installation.ts')
          return Buffer.from(JSON.stringify(await examineInstallation(services.db, config)))
        },
      })
      onStop(() => commands.stop())
    }
    const demoNode = demo ? await startDemoNode(services.db, config) : null
    if (demoNode) onStop(() => demoNode.close())

    const feed = await ChangeFeed.open(services.db)
    if (role === 'all') await startBackground(services, config, feed, onStop)

    const app = await buildApp(services, config, feed)
    onStop(async () => {
      feed.close()
      await app.close()
    })
    // The first admin comes last, as a generated password is printed once and nothing may fail after
    // it is made. Requests that arrive in between wait, or they would find nobody to sign in as.
    app.addHook('onRequest', () => firstAdmin)
    const url = listen(app, config)
    const firstAdmin = url.then(() => setUpEmptyDatabase(services, config.firstAdmin, demoNode))
    return { firstAdmin: await firstAdmin, url: await url, services }
  })
}

/** What `berth worker` runs. */
export function startWorkerProcess(options: ProcessOptions): Promise<WorkerProcess> {
  const { config, log } = options
  return startParts(log, async (onStop) => {
    const services = await openServices(options, 'worker', onStop)
    await startBackground(services, config, await ChangeFeed.open(services.db), onStop)
    if (config.workerPort === null) return { services, url: null }

    const app = await buildWorkerApp(services, config)
    onStop(() => app.close())
    const place = { host: config.host, port: config.workerPort }
    return { services, url: await listen(app, place, { portVariable: 'BERTH_WORKER_PORT' }) }
  })
}
