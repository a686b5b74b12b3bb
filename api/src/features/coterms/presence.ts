import { COTERM_CHECK_IN_MS } from '@berth/contracts'
import { type Database, fromNow, NOW } from '../../database/database.ts'
import { announce } from '../events/changes.ts'
import type { CotermRow } from './store.ts'

const SILENCE_MS = 3 * COTERM_CHECK_IN_MS

export async function noteCheckIn(db: Database, coterm: CotermRow): Promise<void> {
  await db.query
    .updateTable('coterms')
    .set({ is_online: true, last_seen_at: NOW })
    .where('token_id', '=', coterm.token_id)
    .execute()
  if (!coterm.is_online) await announce(db, { resource: 'coterm' })
}

export async function noteSilences(db: Database): Promise<void> {
  const silent = await db.query
    .updateTable('coterms')
    .set({ is_online: false })
    .where('is_online', '=', true)
    .where('last_seen_at', '<', fromNow(-SILENCE_MS))
    .returning('id')
    .execute()
  if (silent.length > 0) await announce(db, { resource: 'coterm' })
}
