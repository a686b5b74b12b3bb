import { setTimeout as sleep } from 'node:timers/promises'
import type { Database } from '../../database/database.ts'
import { type Driver, DriverError } from '../../drivers/driver.ts'
import type { StepContext } from '../../jobs/step-context.ts'
import type { Services } from '../../services.ts'
import { machineOf } from '../servers/machine-ref.ts'
import { findServer, lockServer, type ServerRow } from '../servers/store.ts'
import { count, periodOf, rollOver } from './accounting.ts'
import { accountOf, saveAccount } from './usage.ts'

/** For one round of the watcher, whose live readings must not wait behind a whole node's meters. */
const SAMPLES_A_ROUND = 16
/** For so long they go one by one, which takes one connection. Then the rest go at once. */
const PATIENCE_MS = 1000
const ATTEMPTS_BEFORE_A_STOP = 3

/** Starts the new month for the node's servers. It needs no answer from the node. */
export async function resetUsage(db: Database, nodeId: number): Promise<void> {
  const now = Date.now()
  const behind = await db.query
    .selectFrom('servers')
    .select('id')
    .where('node_id', '=', nodeId)
    .where('bandwidth_period', '<', new Date(periodOf(now)))
    .execute()
  for (const { id } of behind) {
    await db.transaction(async () => {
      const server = await lockServer(db, id)
      if (server) await saveAccount(db, server, rollOver(accountOf(server), now))
    })
  }
}

/**
 * Samples those of the node's servers that are due. A new month makes them all due, and a moving
 * one always is: its counters may end at any moment. Gives whether more may be due.
 */
export async function collectTraffic(services: Services, nodeId: number): Promise<boolean> {
  const { db, drivers, timing } = services
  const now = Date.now()
  const dueBefore = new Date(Math.max(now - timing.meter, periodOf(now)))
  const due = db.query
    .selectFrom('servers')
    .select('id')
    .where('node_id', '=', nodeId)
    .where('machine', '=', 'made')
    .where((is) => is('meter_tried_at', '<', dueBefore).or('moving_to', 'is not', null))
    .orderBy('meter_tried_at')
    .limit(SAMPLES_A_ROUND)
    .forNoKeyUpdate()
    .skipLocked()
  const claimed = await db.query
    .updateTable('servers')
    .set({ meter_tried_at: new Date(now) })
    .where('id', 'in', due)
    .returningAll()
    .execute()
  if (claimed.length === 0) return false

  const driver = drivers.forNode(nodeId)
  const impatience = sleep(PATIENCE_MS, undefined, { ref: false })
  const samples = []
  for (const server of claimed) {
    const sampling = sample(services, server, driver)
    samples.push(sampling)
    await Promise.race([Promise.allSettled([sampling]), impatience])
  }
  await Promise.all(samples)
  return claimed.length === SAMPLES_A_ROUND
}

/** For a step that is about to end the VM's run, which takes its counters with it. */
export async function meterTraffic(context: StepContext): Promise<void> {
  const { services } = context
  for (let attempt = 0; attempt < ATTEMPTS_BEFORE_A_STOP; attempt++) {
    const server = await findServer(services.db, context.server.id)
    if (!server || (await sample(services, server, context.driver())) !== 'overtaken') return
  }
}

async function sample(
  { db, installation, log }: Services,
  server: ServerRow,
  driver: Promise<Driver>,
): Promise<'counted' | 'overtaken' | 'unanswered'> {
  const counters = await driver
    .then(({ statistics }) => statistics.counters(machineOf(installation, server)))
    .catch((err: unknown) => {
      if (!(err instanceof DriverError)) throw err
      log.warn({ serverId: server.id, reason: err.message }, 'traffic could not be sampled')
    })
  if (counters === undefined) return 'unanswered'

  const taken = { after: server.meter?.samples ?? 0, takenAt: Date.now(), counters }
  return db.transaction(async () => {
    const current = await lockServer(db, server.id)
    const account = current && count(accountOf(current), taken)
    if (!account) return 'overtaken'
    await saveAccount(db, current, account)
    return 'counted'
  })
}
