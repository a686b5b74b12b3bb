import { invalid, invalidFields } from '../../http/refusals.ts'
import { isBrief, runningOperation, startOperation } from '../../jobs/operations.ts'
import type { Services } from '../../services.ts'
import { type Author, record } from '../activity/store.ts'
import { lockAddresses } from '../ipam/pool-store.ts'
import { serverFor } from '../servers/access.ts'
import { type ServerRow, saveServer, serverRow } from '../servers/store.ts'
import { awaitOperation } from '../servers/with-server.ts'
import type { Actor } from '../sessions/actor.ts'
import { type Check, checkTargets } from './check.ts'
import { lockWithNodes } from './holds.ts'
import { migrateJob } from './job.ts'
import { recordedTargets, refusalToMove } from './recorded.ts'

export async function requestMove(
  services: Services,
  actor: Actor,
  serverId: string,
  nodeId: number,
): Promise<ServerRow> {
  const { db, timing } = services
  const seen = await serverFor(db, actor, serverId, 'view')
  requirePassed(await checkTargets(services, seen, { id: nodeId }), seen, nodeId)

  const giveUpAt = Date.now() + timing.edit
  for (;;) {
    const brief = await db.transaction(async () => {
      const server = await lockWithNodes(db, seen.id, nodeId)
      const running = await runningOperation(db, server.id)
      if (running && isBrief(running) && Date.now() < giveUpAt) return running
      await beginMove(services, actor, server, nodeId)
      return null
    })
    if (!brief) return serverRow(db, seen.id)
    await awaitOperation(db, brief.id, giveUpAt)
  }
}

/** Checks all that is recorded again, and reserves the target. Call it after `lockWithNodes`. */
export async function beginMove(
  services: Services,
  author: Author,
  server: ServerRow,
  nodeId: number,
): Promise<void> {
  const { db } = services
  await db.lock('vmids')
  await lockAddresses(db)
  const refusal = await refusalToMove(db, server)
  const targets = await recordedTargets(db, server, { id: nodeId })
  requirePassed({ refusal, targets }, server, nodeId)

  const moving = { ...server, moving_to: nodeId }
  await startOperation(services, author, moving, migrateJob, { from: server.node_id, to: nodeId })
  await saveServer(db, server.id, { moving_to: nodeId })
  const summary = 'Began to move the server to another node'
  await record(db, author, { event: 'server.move', summary, server, changed: ['node'] })
}

function requirePassed(
  { refusal, targets: [target] }: Check,
  server: ServerRow,
  nodeId: number,
): void {
  if (refusal) throw refusal
  if (nodeId === server.node_id) throw invalid('node_id', 'The server is on this node already.')
  if (!target) throw invalid('node_id', 'There is no such node.')
  if (target.obstacles.length > 0) throw invalidFields({ node_id: target.obstacles })
}
