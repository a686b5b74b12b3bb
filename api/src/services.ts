import type { Database } from './database/database.ts'
import type { NodeDrivers } from './features/nodes/node-drivers.ts'
import type { Reach } from './features/webhooks/reach.ts'
import type { Installation } from './installation/installation.ts'
import type { TurnQueue } from './jobs/turn-queue.ts'
import type { Logger } from './log.ts'
import type { Timing } from './timing.ts'

/** What the features share. `openServices` wires it by hand. */
export interface Services {
  db: Database
  installation: Installation
  drivers: NodeDrivers
  queue: TurnQueue
  timing: Timing
  log: Logger
  publicUrl: URL | null
  sendsMail: boolean
  webhookReach: Reach
}
