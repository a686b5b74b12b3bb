/** Each open stream holds one of its user's places, by a lease that a killed process lets run out. */

import { type Database, fromNow, NOW } from '../../database/database.ts'
import { Refusal } from '../../http/refusals.ts'
import { LIMITS, noteRefusal } from '../../limits.ts'
import type { Services } from '../../services.ts'

const HEARTBEATS_A_LEASE = 3

export interface Place {
  /** False once the lease has run out, as it does while a process is frozen. */
  renew(): Promise<boolean>
  release(): Promise<void>
}

export async function takePlace({ db, timing, log }: Services, userId: number): Promise<Place> {
  const expires_at = fromNow(HEARTBEATS_A_LEASE * timing.streamHeartbeat)
  const { id } = await db.transaction(async () => {
    await db.lock(`streams:${userId}`)
    if ((await countStreams(db, userId)) >= LIMITS.streams) throw tooManyStreams()
    const place = db.query.insertInto('event_streams').values({ user_id: userId, expires_at })
    return place.returning('id').executeTakeFirstOrThrow()
  })
  return {
    async renew(): Promise<boolean> {
      const { numUpdatedRows } = await db.query
        .updateTable('event_streams')
        .set({ expires_at })
        .where('id', '=', id)
        .where('expires_at', '>', NOW)
        .executeTakeFirst()
      return numUpdatedRows > 0
    },
    async release(): Promise<void> {
      await db.query
        .deleteFrom('event_streams')
        .where('id', '=', id)
        .execute()
        .catch((err: unknown) => log.debug({ err }, "a stream's place is left to run out"))
    },
  }
}

/** One user's, or everyone's. */
export async function countStreams(db: Database, userId?: number): Promise<number> {
  let open = db.query.selectFrom('event_streams').where('expires_at', '>', NOW)
  if (userId !== undefined) open = open.where('user_id', '=', userId)
  const counting = open.select(({ fn }) => fn.countAll<number>().as('count'))
  return (await counting.executeTakeFirstOrThrow()).count
}

export async function pruneStreams(db: Database): Promise<void> {
  await db.query.deleteFrom('event_streams').where('expires_at', '<', NOW).execute()
}

function tooManyStreams(): Refusal {
  noteRefusal('streams')
  const message = `An account can have ${LIMITS.streams} event streams open. Close one first.`
  return new Refusal(429, { message, code: 'too_many_streams' }, { 'retry-after': '10' })
}
