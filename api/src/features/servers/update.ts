import type { Parsed, updateServer } from '@berth/contracts'
import type { Database } from '../../database/database.ts'
import { inWords } from '../../http/wording.ts'
import { noteRestartRequired } from '../../watcher/restarts.ts'
import { type Author, record } from '../activity/store.ts'
import type { Actor } from '../sessions/actor.ts'
import { serverFor } from './access.ts'
import { guestAspect } from './aspects/guest.ts'
import { requestSync } from './aspects/stale.ts'
import { changeOwner } from './owner.ts'
import { changeStatus } from './status.ts'
import { type ServerRow, saveServer, serverRow } from './store.ts'

type Update = Parsed<typeof updateServer, 'body'>

const LABELS = ['name', 'hostname', 'description'] as const

/** All of it or nothing, in any status. It never asks the node. */
export function changeServer(
  db: Database,
  actor: Actor,
  serverId: string,
  update: Update,
): Promise<ServerRow> {
  return db.transaction(async () => {
    const before = await serverFor(db, actor, serverId, 'view', { lock: true })
    // Each part sees what the one before it left.
    const current = (): Promise<ServerRow> => serverRow(db, before.id)
    // The owner first, so that the rest is not logged to the former one.
    await changeOwner(
      db,
      actor,
      before,
      update.user_id ?? before.user_id,
      update.name ?? before.name,
    )
    await changeLabels(db, actor, await current(), update)
    await changeStatus(db, actor, await current(), update)
    return current()
  })
}

async function changeLabels(
  db: Database,
  author: Author,
  before: ServerRow,
  { name, hostname, description }: Update,
): Promise<void> {
  const labels = {
    name: name ?? before.name,
    hostname: hostname ?? before.hostname,
    description: description === undefined ? before.description : description,
  }
  const changed = LABELS.filter((label) => labels[label] !== before[label])
  if (changed.length === 0) return

  await saveServer(db, before.id, labels)
  if (changed.includes('hostname')) {
    await requestSync(db, before, [guestAspect])
    if (!before.awaits_acceptance) await noteRestartRequired(db, before.id)
  }
  const summary = `Changed the ${inWords(changed)} of the server`
  await record(db, author, { event: 'server.rename', summary, server: { ...before, ...labels } })
}
