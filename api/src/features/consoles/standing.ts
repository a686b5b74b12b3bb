import type { ConsoleEnding } from '@berth/contracts'
import type { Database } from '../../database/database.ts'
import { Refusal } from '../../http/refusals.ts'
import type { AddressedChange } from '../events/changes.ts'
import { serverFor } from '../servers/access.ts'
import { type ServerRow, servers } from '../servers/store.ts'
import type { SessionActor } from '../sessions/actor.ts'
import { findSession } from '../sessions/store.ts'

const ENDINGS_BY_REFUSAL: Partial<Record<string, ConsoleEnding>> = {
  not_found: 'owner_changed',
  suspended: 'suspended',
  installing: 'installing',
  install_failed: 'installing',
  restoring_backup: 'restoring',
  restoring_snapshot: 'restoring',
  deleting: 'deleted',
  deletion_failed: 'deleted',
}

/** Whether a change is worth asking `reasonToClose` again. */
export function concernsConsole(
  change: AddressedChange,
  viewerId: number,
  serverUuid: string,
): boolean {
  if (change.resource === 'server') return change.server === serverUuid
  return change.resource === 'user' && change.userId === viewerId
}

/** Why a console may not stay open, given who opened it and how the server was then. */
export async function reasonToClose(
  db: Database,
  actor: SessionActor,
  opened: Pick<ServerRow, 'id' | 'user_id'>,
): Promise<ConsoleEnding | null> {
  const session = await findSession(db, { id: actor.sessionId })
  if (!session) return 'signed_out'
  if (actor.user.root_admin && !session.user.root_admin) return 'no_longer_admin'

  const server = await servers(db).where('id', '=', opened.id).executeTakeFirst()
  if (!server) return 'deleted'
  if (server.user_id !== opened.user_id) return 'owner_changed'
  try {
    await serverFor(db, actor, server.uuid, 'operate')
    return null
  } catch (error) {
    if (!(error instanceof Refusal)) throw error
    return ENDINGS_BY_REFUSAL[error.body.code ?? ''] ?? 'unavailable'
  }
}
