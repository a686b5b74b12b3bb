/** Each change holds the node, as does whatever would put a server on it or begin a move from it. */

import type { Maintenance } from '@berth/contracts'
import type { Database } from '../../database/database.ts'
import { conflict, found } from '../../http/refusals.ts'
import { record } from '../activity/store.ts'
import { lockNode } from '../nodes/store.ts'
import type { Actor } from '../sessions/actor.ts'
import { maintenanceOf } from './maintenance-store.ts'

const EVENT = 'node.maintenance'

export function beginMaintenance(
  db: Database,
  actor: Actor,
  nodeId: number,
  moves_servers: boolean,
): Promise<Maintenance> {
  return db.transaction(async () => {
    const { name } = found(await lockNode(db, nodeId), 'node')
    const before = await maintenanceOf(db, nodeId)
    if (before?.moves_servers === moves_servers) return before

    await db.query
      .insertInto('maintenances')
      .values({ node_id: nodeId, moves_servers, started_by: actor.user.name })
      .onConflict((existing) => existing.column('node_id').doUpdateSet({ moves_servers }))
      .execute()
    await forgetStuckServers(db, nodeId)
    const summary = moves_servers
      ? `Put the node ${name} into maintenance, moving its servers off`
      : `Put the node ${name} into maintenance, keeping its servers`
    await record(db, actor, { event: EVENT, summary, changed: ['node'] })
    return found(await maintenanceOf(db, nodeId), 'node')
  })
}

export function retryStuckServers(db: Database, actor: Actor, nodeId: number): Promise<void> {
  return db.transaction(async () => {
    const { name } = found(await lockNode(db, nodeId), 'node')
    if (!(await maintenanceOf(db, nodeId))?.moves_servers) {
      throw conflict('not_moving', `No maintenance is moving servers off ${name}.`)
    }
    await forgetStuckServers(db, nodeId)
    const summary = `Asked to try again to move the servers off the node ${name}`
    await record(db, actor, { event: EVENT, summary, changed: ['node'] })
  })
}

export function finishMaintenance(db: Database, actor: Actor, nodeId: number): Promise<void> {
  return db.transaction(async () => {
    const { name } = found(await lockNode(db, nodeId), 'node')
    const ended = db.query.deleteFrom('maintenances').where('node_id', '=', nodeId)
    if (!(await ended.returning('node_id').executeTakeFirst())) return
    const summary = `Ended the maintenance of the node ${name}`
    await record(db, actor, { event: EVENT, summary, changed: ['node'] })
  })
}

async function forgetStuckServers(db: Database, nodeId: number): Promise<void> {
  await db.query.deleteFrom('stuck_servers').where('node_id', '=', nodeId).execute()
}
