import type { ConsoleType } from '@berth/contracts'
import type { Selectable } from 'kysely'
import type { ConsoleTable } from '../../database/console-table.ts'
import { type Database, fromNow, NOW } from '../../database/database.ts'
import { tooManyAttempts } from '../../http/refusals.ts'
import type { SessionActor } from '../sessions/actor.ts'
import { hashOf, newToken } from '../sessions/tokens.ts'

const MINUTE_MS = 60_000
const TICKET_LIFETIME_MS = MINUTE_MS
/** Several keepalives long. */
const LEASE_MS = MINUTE_MS

export const TICKETS_A_MINUTE = 60
export const CONSOLES_PER_USER = 10

export type ConsoleRow = Selectable<ConsoleTable>

/** Only the ticket's hash is stored. */
export function issueTicket(
  db: Database,
  actor: SessionActor,
  serverId: number,
  type: ConsoleType,
): Promise<{ ticket: string; expiresAt: Date }> {
  return db.transaction(async () => {
    await db.lock(`consoles:${actor.id}`)
    const recent = await db.query
      .selectFrom('consoles')
      .select('created_at')
      .where('user_id', '=', actor.id)
      .where('created_at', '>', fromNow(-MINUTE_MS))
      .orderBy('created_at')
      .execute()
    const [oldest] = recent
    if (oldest && recent.length >= TICKETS_A_MINUTE) {
      throw tooManyAttempts(oldest.created_at.getTime() + MINUTE_MS - Date.now())
    }

    const ticket = newToken()
    const { expires_at } = await db.query
      .insertInto('consoles')
      .values({
        ticket_hash: hashOf(ticket),
        session_id: actor.sessionId,
        user_id: actor.id,
        server_id: serverId,
        type,
        ip: actor.ip,
        expires_at: fromNow(TICKET_LIFETIME_MS),
      })
      .returning('expires_at')
      .executeTakeFirstOrThrow()
    return { ticket, expiresAt: expires_at }
  })
}

/** Works once, for the session and the server that the ticket was issued for. */
export function redeemTicket(
  db: Database,
  ticket: string,
  holder: { userId: number; sessionId: number; serverUuid: string },
): Promise<ConsoleRow | 'bad_ticket' | 'too_many'> {
  return db.transaction(async () => {
    await db.lock(`consoles:${holder.userId}`)
    const row = await db.query
      .updateTable('consoles')
      .set({ redeemed_at: NOW, expires_at: fromNow(LEASE_MS) })
      .where('ticket_hash', '=', hashOf(ticket))
      .where('session_id', '=', holder.sessionId)
      .where('server_id', '=', (outer) =>
        outer.selectFrom('servers').select('servers.id').where('uuid', '=', holder.serverUuid),
      )
      .where('redeemed_at', 'is', null)
      .where('expires_at', '>', NOW)
      .returningAll()
      .executeTakeFirst()
    if (!row) return 'bad_ticket'

    const open = await db.query
      .selectFrom('consoles')
      .select('id')
      .where('user_id', '=', holder.userId)
      .where('redeemed_at', 'is not', null)
      .where('expires_at', '>', NOW)
      .execute()
    if (open.length <= CONSOLES_PER_USER) return row
    await releaseConsole(db, row.id)
    return 'too_many'
  })
}

export async function renewConsole(db: Database, id: number): Promise<void> {
  await db.query
    .updateTable('consoles')
    .set({ expires_at: fromNow(LEASE_MS) })
    .where('id', '=', id)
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
  await db.query.deleteFrom('consoles').where('expires_at', '<', fromNow(-MINUTE_MS)).execute()
}
