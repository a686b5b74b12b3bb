import { sql } from 'kysely'
import type { Database } from '../../../database/database.ts'
import { switchPower, takeReading } from '../jobs/machine.ts'
import { type ServerRow, saveServer } from '../store.ts'
import type { Aspect } from './aspect.ts'
import { forceStopAspect } from './force-stop.ts'

export const suspendAspect: Aspect = {
  name: 'suspend',
  label: 'Stopping the suspended server',
  async apply(context, server): Promise<void> {
    if (server.suspended_at === null) return
    await switchPower(context, 'kill')
    await takeReading(context)
  },
}

/** The old panel may have ended a suspension since it was imported. */
export function mustStayOff(
  server: Pick<ServerRow, 'suspended_at' | 'follows_old_panel'>,
): boolean {
  return server.suspended_at !== null && !server.follows_old_panel
}

export const unsuspendAspect: Aspect = {
  name: 'unsuspend',
  label: 'Starting the server',
  async apply(context, server): Promise<void> {
    // After a failed operation, its disk may not be fit to boot.
    if (server.status !== null) return
    await switchPower(context, 'start')
    await takeReading(context)
  },
}

/** The customer's word replaces what is still to come: the start after a suspension, or a stop. */
export function dropPendingPower(db: Database, server: ServerRow): Promise<void> {
  const stale_aspects = sql<string[]>`
    array_remove(array_remove(stale_aspects, ${unsuspendAspect.name}), ${forceStopAspect.name})`
  return saveServer(db, server.id, { stale_aspects })
}
