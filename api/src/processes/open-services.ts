import { mkdir } from 'node:fs/promises'
import type { Config } from '../config.ts'
import { openDatabase } from '../database/open.ts'
import { messageOf } from '../errors.ts'
import { NodeDrivers } from '../features/nodes/node-drivers.ts'
import { reachAllowing } from '../features/webhooks/reach.ts'
import { openInstallation } from '../installation/installation.ts'
import { TurnQueue } from '../jobs/turn-queue.ts'
import type { Logger } from '../log.ts'
import type { OnStop } from './parts.ts'
import { joinRegistry, type Role } from './registry.ts'
import { repeat } from '../repeat.ts'
import type { Services } from '../services.ts'
import { StartupError } from '../startup-error.ts'
import { DEFAULT_TIMING, type Timing } from '../timing.ts'

export interface ProcessOptions {
  config: Config
  log: Logger
  timing?: Partial<Timing>
}

/** Opens what a process needs in any role. */
export async function openServices(
  { config, log, timing: overrides }: ProcessOptions,
  role: Role,
  onStop: OnStop,
): Promise<Services> {
  await mkdir(config.dataDir, { recursive: true, mode: 0o700 }).catch((error: unknown) => {
    throw new StartupError(`Cannot use BERTH_DATA_DIR: ${messageOf(error)}.`)
  })
  const survey = config.surveyMs
  const timing = { ...DEFAULT_TIMING, survey, chores: survey / 2, ...overrides }
  const session = { name: `berth ${role}`, idleTransactionMs: timing.idleTransaction }
  const db = await openDatabase(config, log, session)
  onStop(() => db.close())

  const installation = await openInstallation(db, config)
  const queue = await TurnQueue.open(db, log)
  onStop(() => queue.close())
  const drivers = new NodeDrivers(db, installation.vault, {
    deadlineMs: timing.nodeRequest,
    libvirtShell: config.libvirtShell,
  })
  onStop(() => drivers.close())
  const tidying = repeat(log, timing.chores, () => drivers.closeDeleted())
  onStop(() => tidying.stop())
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

  const membership = await joinRegistry(services, role)
  onStop(() => membership.stop())
  return services
}
