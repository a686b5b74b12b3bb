import type { Operation } from '@berth/contracts'
import { sql } from 'kysely'
import { fromNow } from '../../database/database.ts'
import { conflict, found } from '../../http/refusals.ts'
import { hastenTurn } from '../../jobs/lease.ts'
import { cancelObstacle } from '../../jobs/operations.ts'
import type { Services } from '../../services.ts'
import { record } from '../activity/store.ts'
import { lockServer } from '../servers/store.ts'
import type { Actor } from '../sessions/actor.ts'
import { describedOperation } from './store.ts'

const REFUSALS: Record<Exclude<Operation['cancel_obstacle'], 'cancelling' | null>, string> = {
  ended: 'This operation has already ended.',
  undoing: 'This operation has failed, and is already being undone.',
  brief: 'A change of settings cannot be cancelled. It ends by itself.',
}

/** Only asks. The operation's next turn stops its task and undoes it, as after a failure. */
export function requestCancel(services: Services, actor: Actor, id: number): Promise<void> {
  const { db, timing } = services
  return db.transaction(async () => {
    const { server_id } = await describedOperation(db, id)
    const server = found(await lockServer(db, server_id), 'operation')
    const operation = await describedOperation(db, id)
    const obstacle = cancelObstacle(operation)
    if (obstacle === 'cancelling') return
    if (obstacle) throw conflict(obstacle, REFUSALS[obstacle])

    await db.query
      .updateTable('operations')
      .set({
        cancelled_by: actor.user.name,
        // A task that ignores being stopped is not waited for until the job's own deadline.
        deadline_at: sql`least(deadline_at, ${fromNow(timing.undo)})`,
      })
      .where('id', '=', id)
      .execute()
    await hastenTurn(services, id, server)
    const summary = `Asked to cancel the ${operation.kind.replaceAll('_', ' ')} operation of the server`
    await record(db, actor, { event: 'operation.cancel', summary, server })
  })
}
