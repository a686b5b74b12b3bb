import type { PowerAction, ServerState } from '@berth/contracts'
import type { Selectable } from 'kysely'
import type { Database } from '../../database/database.ts'
import type { Tables } from '../../database/tables/index.ts'
import { conflict, found } from '../../http/refusals.ts'
import { latestOperation, startOperation } from '../../jobs/operations.ts'
import type { Services } from '../../services.ts'
import { noteInterest } from '../../watcher/readings.ts'
import { record } from '../activity/store.ts'
import type { Actor } from '../sessions/actor.ts'
import { assertHasMachine, serverFor } from './access.ts'
import { forceStopAspect } from './aspects/force-stop.ts'
import { requestSync } from './aspects/stale.ts'
import { dropPendingPower } from './aspects/suspension.ts'
import { interruptOperation } from './interrupt.ts'
import { POWER_WORDS, powerJob } from './jobs/power.ts'
import { powerState } from './present.ts'
import type { ServerRow } from './store.ts'
import { requireNode, withServer } from './with-server.ts'

const NEEDS_POWER: readonly PowerAction[] = ['restart', 'reset', 'suspend', 'resume']

/** From the watcher's last reading: a request never waits on the node. */
export async function readState(db: Database, server: ServerRow): Promise<ServerState> {
  const { power, cpu_used, memory_total, memory_used, uptime } = await lastReading(db, server)
  await noteInterest(db, server.id)
  const latest = await latestOperation(db, server.id)
  return {
    state: powerState(server, power, latest),
    cpu_used,
    memory_total: memory_total || server.memory,
    memory_used,
    uptime,
  }
}

export function requestPower(
  services: Services,
  actor: Actor,
  serverId: string,
  action: PowerAction,
): Promise<void> {
  const { db } = services
  async function begin(server: ServerRow): Promise<void> {
    assertHasMachine(server)
    const { power } = await lastReading(db, server)
    if (power === 'stopped' && NEEDS_POWER.includes(action)) {
      throw conflict('server_stopped', 'This server is stopped. Start it instead.')
    }
    if (action === 'kill') await interruptOperation(db, server)
    await dropPendingPower(db, server)
    const isPutOff = action === 'kill' && server.moving_to !== null
    if (isPutOff) await requestSync(db, server, [forceStopAspect])
    else await startOperation(services, actor, server, powerJob, { action })
    const summary = `Asked to ${POWER_WORDS[action]} the server`
    await record(db, actor, { event: 'server.power', summary, server })
  }
  if (action !== 'kill') return withServer(services, actor, serverId, 'operate', begin)
  return db.transaction(async () =>
    begin(await serverFor(db, actor, serverId, 'operate', { lock: true })),
  )
}

async function lastReading(
  db: Database,
  server: ServerRow,
): Promise<Selectable<Tables['server_readings']>> {
  await requireNode(db, server)
  const reading = db.query
    .selectFrom('server_readings')
    .selectAll()
    .where('server_id', '=', server.id)
  return found(await reading.executeTakeFirst(), 'server')
}
