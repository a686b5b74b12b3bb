import type { ConsoleType } from '@berth/contracts'
import type { Selectable } from 'kysely'
import type { ConsoleTable } from '../../database/tables/consoles.ts'
import { type Database, fromNow, NOW } from '../../database/database.ts'
import { MINUTE } from '../../durations.ts'
import { tooManyAttempts } from '../../http/refusals.ts'
import { LIMITS, noteRefusal, THROTTLES } from '../../limits.ts'
import type { SessionActor } from '../sessions/actor.ts'
import { hashOf, newToken } from '../sessions/tokens.ts'

const TICKETS = THROTTLES['console-tickets']
const TICKET_WINDOW_MS = TICKETS.seconds * 1000
const TICKET_LIFETIME_MS = MINUTE
/** Several keepalives long. */
const LEASE_MS = MINUTE

export type ConsoleRow = Selectable<ConsoleTable>

/** Only the ticket's hash is stored. */
export function issueTicket(
  db: Database,
  actor: SessionActor,
  wish: { server_id: number; type: ConsoleType; coterm_id?: number },
): Promise<{ ticket: string; expiresAt: Date }> {
  return db.transaction(async () => {
    await db.lock(`consoles:${actor.id}`)
    const recent = await db.query
      .selectFrom('consoles')
      .select('created_at')
      .where('user_id', '=', actor.id)
      .where('created_at', '>', fromNow(-TICKET_WINDOW_MS))
      .orderBy('created_at')
      .execute()
    const [oldest] = recent
    if (oldest && recent.length >= TICKETS.allowed) {
      noteRefusal('console-tickets')
      throw tooManyAttempts(oldest.created_at.getTime() + TICKET_WINDOW_MS - Date.now())
    }

    const ticket = newToken()
    const { expires_at } = await db.query
      .insertInto('consoles')
      .values({
        ticket_hash: hashOf(ticket),
        session_id: actor.sessionId,
        user_id: actor.id,
        ...wish,
        ip: actor.ip,
        expires_at: fromNow(TICKET_LIFETIME_MS),
      })
      .returning('expires_at')
      .executeTakeFirstOrThrow()
    return { ticket, expiresAt: expires_at }
  })
}

type Redemption = ConsoleRow | 'bad_ticket' | 'too_many'

/** Works once, for the session and the server that the ticket was issued for. */
export async function redeemTicket(
  db: Database,
  ticket: string,
  holder: { sessionId: number; serverUuid: string },
): Promise<Redemption> {
  const ofServer = db.query.selectFrom('servers').select('id').where('uuid', '=', holder.serverUuid)
  const match = await db.query
    .selectFrom('consoles')
    .select(['id', 'user_id'])
    .where((is) => is.and({ ticket_hash: hashOf(ticket), session_id: holder.sessionId }))
    .where('server_id', '=', ofServer)
    .executeTakeFirst()
  return match ? redeem(db, match) : 'bad_ticket'
}

/** Works once too. A coterm that names no ticket uses up the oldest for that console. */
export async function redeemAtCoterm(
  db: Database,
  wish: { cotermId: number; serverId: number; type: ConsoleType; ticket: string | null },
): Promise<Redemption> {
  const { cotermId: coterm_id, serverId: server_id, type, ticket } = wish
  const named = ticket === null ? {} : { ticket_hash: hashOf(ticket) }
  const matches = await db.query
    .selectFrom('consoles')
    .select(['id', 'user_id'])
    .where((is) => is.and({ coterm_id, server_id, type, ...named }))
    .where('redeemed_at', 'is', null)
    .where('expires_at', '>', NOW)
    .orderBy('id')
    .execute()
  for (const match of matches) {
    const redemption = await redeem(db, match)
    // Otherwise another request was quicker.
    if (redemption !== 'bad_ticket') return redemption
  }
  return 'bad_ticket'
}

function redeem(
  db: Database,
  { id, user_id }: Pick<ConsoleRow, 'id' | 'user_id'>,
): Promise<Redemption> {
  return db.transaction(async () => {
    await db.lock(`consoles:${user_id}`)
    const row = await db.query
      .updateTable('consoles')
      .set({ redeemed_at: NOW, expires_at: fromNow(LEASE_MS) })
      .where('id', '=', id)
      .where('redeemed_at', 'is', null)
      .where('expires_at', '>', NOW)
      .returningAll()
      .executeTakeFirst()
    if (!row) return 'bad_ticket'

    const open = await db.query
      .selectFrom('consoles')
      .select('id')
      .where('user_id', '=', user_id)
      .where('redeemed_at', 'is not', null)
      .where('expires_at', '>', NOW)
      .execute()
    if (open.length <= LIMITS.consoles) return row
    noteRefusal('consoles')
    await releaseConsole(db, row.id)
    return 'too_many'
  })
}

export async function renewConsole(db: Database, id: number): Promise<void> {
  await db.query
    .updateTable('consoles')
    .set({ expires_at: fromNow(LEASE_MS) })
    .where('id', '=', id)
    // A renewal that crosses the release must not undo it.
    .whereRef('expires_at', '>', 'created_at')
    .execute()
}

/** The row stays for now, since it counts towards the rate of tickets. */
export async function releaseConsole(db: Database, id: number): Promise<void> {
  await db.query
    .updateTable('consoles')
    .set((row) => ({ expires_at: row.ref('created_at') }))
    .where('id', '=', id)
    .execute()
}

export async function pruneConsoles(db: Database): Promise<void> {
  await db.query
    .deleteFrom('consoles')
    .where('expires_at', '<', fromNow(-TICKET_WINDOW_MS))
    .execute()
}
