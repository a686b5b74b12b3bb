/** What an admin can do about a finding. */

import type { DriftFinding } from '@berth/contracts'
import { type Database, json } from '../../database/database.ts'
import { conflict } from '../../http/refusals.ts'
import type { Services } from '../../services.ts'
import { record } from '../activity/store.ts'
import { lockNode } from '../nodes/store.ts'
import { reachableDriver } from '../nodes/reachable.ts'
import { assertNotBeingDeleted, serverFor } from '../servers/access.ts'
import { requestSync } from '../servers/aspects/stale.ts'
import { wholeMib } from '../servers/room.ts'
import { type ServerRow, saveServer } from '../servers/store.ts'
import type { Actor } from '../sessions/actor.ts'
import { aspectsFor } from './correct.ts'
import { findingsAt } from './findings.ts'
import { askForInspection, lockInspection, type Slot, saveInspection } from './inspections.ts'
import { findingById } from './list.ts'
import { inspect } from './reconcile.ts'
import { Search } from './search.ts'

/** Gives whether the VM still has a finding. */
export async function checkAgain(services: Services, id: number): Promise<boolean> {
  const { db } = services
  const finding = await findingById(db, id)
  // After a failover, the node that the VM has left stays down.
  await reachableDriver(services, (finding.moved_to ?? finding.node).id)
  const occasion = { mayAct: async () => true }
  if (!(await inspect(new Search(services), finding.node, finding.vmid, occasion))) {
    throw conflict(
      'server_busy',
      'Something is at work on this VM. Check again once that has ended.',
    )
  }
  return (await findingsAt(db, slotOf(finding))).length > 0
}

/** The panel gets its full number of corrections again. */
export function correctNow(db: Database, actor: Actor, id: number): Promise<void> {
  return actOnServer(db, actor, id, 'correct', async (finding, server) => {
    await requestSync(db, server, aspectsFor(finding))
    await saveInspection(db, slotOf(finding), { corrections: json({}) })
    const summary = 'Asked to apply the settings of the server again'
    await record(db, actor, { event: 'operation.retry', summary, server, changed: ['drift'] })
  })
}

/** The disk takes up the room already, so the node's capacity has no say. */
export function keepDisk(db: Database, actor: Actor, id: number): Promise<void> {
  return actOnServer(db, actor, id, 'keep_disk', async ({ settings }, server) => {
    const disk = Math.max(server.disk, wholeMib(Number(settings[0]?.found)))
    await saveServer(db, server.id, { disk })
    const summary = 'Raised the disk limit to the size of the disk'
    await record(db, actor, { event: 'server.build', summary, server, changed: ['drift', 'node'] })
  })
}

export function dismiss(db: Database, actor: Actor, id: number): Promise<void> {
  return db.transaction(async () => {
    await lockInspection(db, slotOf(await findingById(db, id)))
    const finding = await findingById(db, id)
    if (finding.dismissed_by !== null) return
    requireAction(finding, 'dismiss')
    const row = db.query.updateTable('findings').where('id', '=', id)
    await row.set({ dismissed_by: actor.user.name }).execute()
    const summary = `Dismissed a finding about VM ${finding.vmid} on ${finding.node.name}`
    await record(db, actor, { event: 'drift.dismiss', summary, changed: ['drift'] })
  })
}

/** The finding goes at once. If it should not have, the next inspection brings it back. */
function actOnServer(
  db: Database,
  actor: Actor,
  id: number,
  action: DriftFinding['actions'][number],
  work: (finding: DriftFinding, server: ServerRow) => Promise<void>,
): Promise<void> {
  return db.transaction(async () => {
    const seen = await findingById(db, id)
    requireAction(seen, action)
    await lockNode(db, seen.node.id)
    const server = await serverFor(db, actor, seen.server?.id ?? '', 'view', { lock: true })
    assertNotBeingDeleted(server)
    await askForInspection(db, slotOf(seen))
    await work(await findingById(db, id), server)
    await db.query.deleteFrom('findings').where('id', '=', id).execute()
  })
}

function requireAction({ actions }: DriftFinding, action: DriftFinding['actions'][number]): void {
  if (!actions.includes(action)) {
    throw conflict('not_applicable', 'That cannot be done with this kind of finding.')
  }
}

function slotOf({ node, vmid }: DriftFinding): Slot {
  return { node_id: node.id, vmid }
}
