import type { Parsed, updateServer } from '@berth/contracts'
import type { Database } from '../../database/database.ts'
import { conflict, invalid } from '../../http/refusals.ts'
import { dropSecrets, isBrief, runningOperation } from '../../jobs/operations.ts'
import { type Author, record } from '../activity/store.ts'
import { SETTINGS } from './aspects/index.ts'
import { requestSync } from './aspects/stale.ts'
import { type ServerRow, saveServer } from './store.ts'
import { beginSuspension, endSuspension } from './suspension.ts'

type Request = Pick<Parsed<typeof updateServer, 'body'>, 'status' | 'if_status'>

/**
 * Null takes away what `status` shows: the operation's status first, and only then the suspension.
 * So repairing a suspended server never lets its owner back in. Call it with the server locked.
 */
export async function changeStatus(
  db: Database,
  author: Author,
  server: ServerRow,
  { status, if_status }: Request,
): Promise<void> {
  if (if_status !== undefined && if_status !== server.status) {
    throw conflict('status_changed', `The status of ${server.name} has changed meanwhile.`)
  }
  if (status === undefined || status === server.status) return
  if (status === 'suspended') return beginSuspension(db, author, server)
  if (status !== null) {
    throw invalid('status', `Must be suspended or null: only an operation can set ${status}.`)
  }

  if (server.operation_status === null) return endSuspension(db, author, server)
  if (!(await isBeingBuilt(db, server))) return clearStatus(db, author, server)
  // A billing module that ends a suspension cannot know of the install.
  if (server.suspended_at !== null) return endSuspension(db, author, server)
  throw conflict(
    server.operation_status,
    `${server.name} is still being installed or restored. Wait for that to end, or cancel it.`,
  )
}

/** Whether an install or a restore is at work, so that the VM may have another's disk or filters. */
async function isBeingBuilt(db: Database, server: ServerRow): Promise<boolean> {
  if (!/^(installing|restoring)/.test(server.operation_status ?? '')) return false
  const running = await runningOperation(db, server.id)
  return running !== undefined && !isBrief(running)
}

/** It leaves a running deletion running. */
async function clearStatus(db: Database, author: Author, server: ServerRow): Promise<void> {
  await saveServer(db, server.id, { operation_status: null, status_reason: null })
  await dropSecrets(db, server)
  // The VM is as the operation left it. While these are stale, no start goes before them.
  await requestSync(db, server, SETTINGS)
  const summary = `Cleared the status “${server.status?.replaceAll('_', ' ')}” of the server`
  await record(db, author, { event: 'server.status', summary, server })
}
