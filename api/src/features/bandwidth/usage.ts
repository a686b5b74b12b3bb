/** Stores a server's usage, and acts on what follows from it. Call these with the server locked. */

import { isNearLimit } from '@berth/contracts'
import { type Database, json } from '../../database/database.ts'
import { isWatched } from '../../watcher/readings.ts'
import { record } from '../activity/store.ts'
import { announce, serverChange } from '../events/changes.ts'
import { mailBandwidthWarning } from '../mail/notices.ts'
import { nodeCan } from '../nodes/limitations.ts'
import { hardwareAspect } from '../servers/aspects/hardware.ts'
import { requestSync } from '../servers/aspects/stale.ts'
import { type ServerChanges, type ServerRow, saveServer, serverRow } from '../servers/store.ts'
import { emitBandwidthCrossings } from '../webhooks/events.ts'
import type { Account } from './accounting.ts'
import { formerUsagesAfter } from './echoes.ts'
import { nextResetOf } from './present.ts'

export function accountOf(server: ServerRow): Account {
  return {
    period: server.bandwidth_period.getTime(),
    used: server.bandwidth_used,
    inbound: server.bandwidth_in,
    outbound: server.bandwidth_out,
    meter: server.meter,
  }
}

export async function saveAccount(
  db: Database,
  server: ServerRow,
  account: Account,
): Promise<ServerRow> {
  const isReset = account.period > server.bandwidth_period.getTime()
  if (isReset && server.bandwidth_used > 0) {
    const summary = 'Reset the bandwidth usage for the new month'
    await record(db, null, { event: 'server.bandwidth.reset', summary, server })
  }
  const isRoutine = !(await isWatched(db, server.id))
  await announce(db, { ...serverChange(server, 'server-usage'), isRoutine })
  return saveUsage(db, server, {
    bandwidth_period: new Date(account.period),
    bandwidth_used: account.used,
    bandwidth_in: account.inbound,
    bandwidth_out: account.outbound,
    bandwidth_warned: server.bandwidth_warned && !isReset,
    former_usages: json(formerUsagesAfter(server, account.used, Date.now())),
    meter: account.meter && json(account.meter),
  })
}

/** Every change of usage or limit goes through here. Gives the server as it then is. */
export async function saveUsage(
  db: Database,
  before: ServerRow,
  changes: ServerChanges,
): Promise<ServerRow> {
  const saving = db.query.updateTable('servers').set(changes).where('id', '=', before.id)
  const server = await saving.returningAll().executeTakeFirstOrThrow()
  // As nearly every sample is: far from a limit before, and after.
  if (![before, server].some(isCloseToLimit)) return server
  if (!server.follows_old_panel) {
    await warnOnce(db, server)
    await emitBandwidthCrossings(db, before, server)
  }
  if (server.throttled !== before.throttled && !server.awaits_acceptance) {
    await followThrottle(db, server)
  }
  return serverRow(db, server.id)
}

function isCloseToLimit({ bandwidth_used, bandwidth_limit, throttled }: ServerRow): boolean {
  return throttled || isNearLimit(bandwidth_used, bandwidth_limit)
}

async function warnOnce(db: Database, server: ServerRow): Promise<void> {
  const { bandwidth_used: usedBytes, bandwidth_limit: limitBytes } = server
  if (server.bandwidth_warned || limitBytes === null || !isNearLimit(usedBytes, limitBytes)) return
  await saveServer(db, server.id, { bandwidth_warned: true })
  const summary = "Used 80% of the month's bandwidth"
  await record(db, null, { event: 'server.bandwidth.warning', summary, server })
  const usage = { usedBytes, limitBytes, resetsAt: nextResetOf(server) }
  const willSlow = await nodeCan(db, server.node_id, 'speed_limit')
  await mailBandwidthWarning(db, server, usage, { willSlow })
}

async function followThrottle(db: Database, server: ServerRow): Promise<void> {
  if (!(await nodeCan(db, server.node_id, 'speed_limit'))) {
    const summary = 'Reached the bandwidth limit'
    if (server.throttled)
      await record(db, null, { event: 'server.bandwidth.warning', summary, server })
    return
  }
  const [event, summary] = server.throttled
    ? ['server.bandwidth.throttle', 'Reached the bandwidth limit, and was slowed to 1 MB/s']
    : ['server.bandwidth.lift', 'Returned to full network speed']
  await record(db, null, { event, summary, server })
  await requestSync(db, server, [hardwareAspect])
}
