import { mkdir } from 'node:fs/promises'
import type { Config } from './config.ts'
import { openDatabase } from './database/open.ts'
import { startBackupChores } from './features/backups/chores.ts'
import { startCotermChores } from './features/coterms/chores.ts'
import { startDemoNode } from './features/demo/demo.ts'
import { ChangeFeed } from './features/events/change-feed.ts'
import { startFollowingDownloads } from './features/isos/follower.ts'
import { startCourier } from './features/mail/courier.ts'
import { startEvacuating } from './features/moves/evacuation.ts'
import { NodeDrivers } from './features/nodes/node-drivers.ts'
import { SERVER_JOBS } from './features/servers/jobs/index.ts'
import { startSyncing } from './features/servers/sync.ts'
import { startWebhookCourier } from './features/webhooks/courier.ts'
import { reachAllowing } from './features/webhooks/reach.ts'
import { type FirstAdmin, setUpEmptyDatabase } from './first-start.ts'
import { startHousekeeping } from './housekeeping.ts'
import { buildApp } from './http/app.ts'
import { listen } from './http/listen.ts'
import { openInstallation } from './installation/installation.ts'
import { TurnQueue } from './jobs/turn-queue.ts'
import { startWorker } from './jobs/worker.ts'
import type { Logger } from './log.ts'
import type { Services } from './services.ts'
import { messageOf, StartupError } from './startup-error.ts'
import { DEFAULT_TIMING, type Timing } from './timing.ts'
import { startWatcher } from './watcher/watcher.ts'

export interface PanelOptions {
  config: Config
  log: Logger
  demo?: boolean
  timing?: Partial<Timing>
}

export interface Panel {
  /** Where it listens, which behind a proxy is not its public address. */
  url: string
  /** Null unless this start found an empty database. */
  firstAdmin: FirstAdmin | null
  services: Services
  stop(): Promise<void>
}

/** Starts every part of Berth in one process. They stop in reverse order, after a failed start too. */
export async function startPanel(options: PanelOptions): Promise<Panel> {
  const started: (() => Promise<void>)[] = []
  async function stop(): Promise<void> {
    for (const stopPart of started.splice(0).reverse()) {
      await stopPart().catch((err: unknown) => options.log.error({ err }, 'a part failed to stop'))
    }
  }
  try {
    return { ...(await startParts(options, (stopPart) => started.push(stopPart))), stop }
  } catch (error) {
    await stop()
    throw error
  }
}

async function startParts(
  { config, log, demo, timing: overrides }: PanelOptions,
  onStop: (stopPart: () => Promise<void>) => void,
): Promise<Omit<Panel, 'stop'>> {
  await mkdir(config.dataDir, { recursive: true, mode: 0o700 }).catch((error: unknown) => {
    throw new StartupError(`Cannot use BERTH_DATA_DIR: ${messageOf(error)}.`)
  })
  const db = await openDatabase(config, log)
  onStop(() => db.close())

  const survey = config.surveyMs
  const timing = { ...DEFAULT_TIMING, survey, chores: survey / 2, ...overrides }
  const installation = await openInstallation(db, config)
  const queue = await TurnQueue.open(db, log)
  onStop(() => queue.close())
  const drivers = new NodeDrivers(db, installation.vault, {
    deadlineMs: timing.nodeRequest,
    libvirtShell: config.libvirtShell,
  })
  const services: Services = {
    db,
    installation,
    drivers,
    queue,
    timing,
    log,
    publicUrl: config.publicUrl,
    sendsMail: config.mail !== null,
    webhookReach: reachAllowing(config.webhookSubnets),
  }

  const demoNode = demo ? await startDemoNode(db, config) : null
  if (demoNode) onStop(() => demoNode.close())

  const courier = startCourier(services, config.mail)
  onStop(() => courier.stop())

  const worker = await startWorker(services, SERVER_JOBS)
  const watcher = await startWatcher(services)
  const background = [
    worker,
    watcher,
    startSyncing(services),
    startEvacuating(services),
    startBackupChores(services),
    startCotermChores(services),
    startFollowingDownloads(services),
    startHousekeeping(services),
  ]
  onStop(async () => {
    // Closing the drivers aborts requests to nodes, so that a slow one cannot hold up the exit.
    await Promise.all([...background.map((part) => part.stop()), drivers.close()])
  })

  const feed = await ChangeFeed.open(db)
  const webhookCourier = await startWebhookCourier(services, feed)
  onStop(() => webhookCourier.stop())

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
}
