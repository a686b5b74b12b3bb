import type { ConsoleEnding } from '@berth/contracts'
import type { Database } from '../../database/database.ts'
import { Refusal } from '../../http/refusals.ts'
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

/** Why a console may not stay open, given who opened it and how the server was then. */
export async function reasonToClose(
  db: Database,
  actor: SessionActor,
  opened: ServerRow,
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
