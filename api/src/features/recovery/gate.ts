/** Refuses changes during the pause after a restore. An endpoint is closed unless it is named here. */

import { deleteServer, type Endpoint, serverParams } from '@berth/contracts'
import type { FastifyRequest } from 'fastify'
import { type Expression, sql } from 'kysely'
import * as v from 'valibot'
import type { Database } from '../../database/database.ts'
import { Refusal } from '../../http/refusals.ts'
import type { Actor } from '../sessions/actor.ts'
import { ownedBy } from '../servers/access.ts'
import { withId } from '../servers/store.ts'
import { holdsNode } from './hold.ts'

const RETRY_AFTER_SECONDS = 300
const NO_NODE = sql`null::int`

/** By the start of their ids. None of them writes to a node, or hands out what a server takes up. */
const OPEN = [
  // Signing in, and what an open page or a coterm sends by itself.
  'session.',
  'password-links.',
  'application.users.sign-on',
  'release.',
  'coterm.checkIn',
  'coterm.releaseConsole',
]

/** Not to API tokens, as the restore has brought back those that were revoked after the backup. */
const OPEN_TO_SESSIONS = [
  'admin.recovery.',
  // Taking away again what was taken away after the backup.
  'account.',
  'admin.tokens.',
  'admin.users.update',
  'admin.users.patch',
  'admin.users.delete',
  'admin.users.reset-two-factor',
  'admin.users.password-link.',
  'admin.coterms.resetToken',
  'admin.addresses.reserve',
  // Reaching every node, also one that was added or got a new token after the backup.
  'admin.nodes.',
  'admin.nodeSetup.',
  'admin.locations.create',
  'admin.addressPools.update',
  // The panel's own affairs.
  'admin.settings.',
  'admin.remotes.',
  'admin.webhooks.',
]

/**
 * The hooks for after an endpoint's access rule, of which a read has none. They come before its
 * Idempotency-Key is looked at, so a refusal neither takes nor answers one.
 */
export function pauseGate(
  db: Database,
  { id, method, acts }: Endpoint,
): ((request: FastifyRequest) => Promise<void>)[] {
  const isAmong = (starts: string[]): boolean => starts.some((start) => id.startsWith(start))
  if ((method === 'GET' && !acts) || isAmong(OPEN)) return []
  const isOpenToSessions = isAmong(OPEN_TO_SESSIONS)
  // The servers of a node that never comes back must be possible to forget.
  const heedsNode = id !== deleteServer.id

  async function refuseWhilePaused({ actor, params }: FastifyRequest): Promise<void> {
    if (isOpenToSessions && !actor?.token) return
    const node = heedsNode && actor ? nodeNamedBy(db, actor, params) : NO_NODE
    const answer = db.query.selectNoFrom(holdsNode(node).as('is_paused'))
    if ((await answer.executeTakeFirstOrThrow()).is_paused) throw paused(actor)
  }
  return [refuseWhilePaused]
}

/** That of the server which the request is about, if the actor may know of it. */
function nodeNamedBy(db: Database, actor: Actor, params: unknown): Expression<unknown> {
  const named = v.safeParse(serverParams, params)
  if (!named.success) return NO_NODE
  return db.query
    .selectFrom('servers')
    .select('node_id')
    .where(withId(named.output.server))
    .$if(!actor.user.root_admin, (rows) => rows.where(ownedBy(actor)))
}

function paused(actor: Actor | null): Refusal {
  const message = actor?.user.root_admin
    ? 'Changes are paused after a restore of the panel, until an admin accepts the report at /admin/recovery.'
    : 'Changes and consoles are paused while your provider checks the panel after a restore. Servers keep running. Try again later.'
  const headers = { 'retry-after': String(RETRY_AFTER_SECONDS) }
  return new Refusal(503, { message, code: 'paused_after_restore' }, headers)
}
