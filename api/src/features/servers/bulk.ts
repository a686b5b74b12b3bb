import type { BulkAction, BulkOutcome } from '@berth/contracts'
import pMap from 'p-map'
import { internalError, Refusal } from '../../http/refusals.ts'
import type { Services } from '../../services.ts'
import type { Actor } from '../sessions/actor.ts'
import { requestPower } from './power.ts'
import { suspend, unsuspend } from './suspension.ts'

/** Fewer than the database has connections, so that other requests still get one. */
const SERVERS_AT_ONCE = 5

/** Each server gets a transaction of its own, so one that is refused holds none of the others back. */
export function actOnEach(
  services: Services,
  actor: Actor,
  action: BulkAction,
  serverIds: readonly string[],
): Promise<BulkOutcome[]> {
  function act(id: string): Promise<void> {
    if (action === 'suspend') return suspend(services.db, actor, id)
    if (action === 'unsuspend') return unsuspend(services.db, actor, id)
    return requestPower(services, actor, id, action)
  }

  return pMap(
    [...new Set(serverIds)],
    async (server) => {
      try {
        await act(server)
        return { server, refusal: null }
      } catch (error) {
        if (error instanceof Refusal) return { server, refusal: error.body }
        // The others have gone ahead, and the admin must hear which.
        services.log.error({ err: error, server, action }, 'a bulk action failed for one server')
        return { server, refusal: internalError(server) }
      }
    },
    { concurrency: SERVERS_AT_ONCE },
  )
}
