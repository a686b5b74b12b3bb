import { type Expression, type SqlBool, sql } from 'kysely'
import type { Database } from '../../database/database.ts'
import { conflict, found } from '../../http/refusals.ts'
import { assertNotBlocked } from '../drift/blocked.ts'
import type { Actor } from '../sessions/actor.ts'
import { type ServerRow, servers, withId } from './store.ts'

/** What the caller means to do, which decides the states that stand in the way. */
export type Intent = 'view' | 'operate' | 'configure' | 'reinstall'

const IN_THE_WAY: Record<NonNullable<ServerRow['operation_status']>, string> = {
  installing: 'This server is being installed.',
  install_failed: 'This server failed to install. Retry the installation first.',
  restoring_backup: 'This server is being restored from a backup.',
  restoring_snapshot: 'This server is being restored from a snapshot.',
  restore_failed: 'This server failed to restore.',
  deleting: 'This server is being deleted.',
  deletion_failed: 'This server failed to delete.',
}

const NOT_ACCEPTED =
  'This server was moved to this panel, and its settings cannot be changed until the provider has accepted it. Power and the console work.'

const TOLERATED: Record<Exclude<Intent, 'view'>, ServerRow['operation_status'][]> = {
  operate: [null, 'restore_failed'],
  configure: [null, 'restore_failed'],
  reinstall: [null, 'restore_failed', 'install_failed'],
}

export function assertNotBeingDeleted({ operation_status: status }: ServerRow): void {
  if (status === 'deleting' || status === 'deletion_failed')
    throw conflict(status, IN_THE_WAY[status])
}

/** A server is usable without a VM once an admin has cleared the status of a failed install. */
export function assertHasMachine(server: ServerRow): void {
  if (server.machine === 'made') return
  throw conflict('no_machine', 'This server has no system. Reinstall it first.')
}

/** The actor's own servers, as far as their token reaches. */
export function ownedBy({ id, token }: Actor): Expression<SqlBool> {
  const chosen = token?.servers ? sql`servers.uuid = any(${token.servers}::uuid[])` : sql`true`
  return sql<SqlBool>`(servers.user_id = ${id} and ${chosen})`
}

/**
 * The one way from a request to a server. Another user's is as absent as one that never existed.
 * With `lock`, it is held until the transaction ends.
 */
export async function serverFor(
  db: Database,
  actor: Actor,
  id: string,
  intent: Intent,
  { lock = false } = {},
): Promise<ServerRow> {
  let query = servers(db).where(withId(id))
  if (!actor.user.root_admin) query = query.where(ownedBy(actor))
  const server = found(await (lock ? query.forNoKeyUpdate() : query).executeTakeFirst(), 'server')
  if (intent === 'view') return server

  if (server.suspended_at !== null) throw conflict('suspended', 'This server is suspended.')
  const status = server.operation_status
  if (status !== null && !TOLERATED[intent].includes(status))
    throw conflict(status, IN_THE_WAY[status])
  if (intent === 'configure' && server.awaits_acceptance) {
    throw conflict('awaits_acceptance', NOT_ACCEPTED)
  }
  await assertNotBlocked(db, server)
  return server
}
