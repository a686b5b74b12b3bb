/** Which processes are running on this database. Nothing's safety rests on it: leases see to that. */

import { randomUUID } from 'node:crypto'
import { hostname } from 'node:os'
import type { Selectable } from 'kysely'
import { type Database, fromNow, NOW } from '../database/database.ts'
import type { ProcessTable } from '../database/tables/processes.ts'
import { announce } from '../features/events/changes.ts'
import { repeat, type Stoppable } from '../repeat.ts'
import type { Services } from '../services.ts'
import { VERSION } from '../version.ts'

/** A process counts as alive for this many leases after its last sign of life. */
const LEASES_OF_SILENCE = 3

export type Role = ProcessTable['role']
export type ProcessRow = Selectable<ProcessTable>

/** Oldest first. One that was killed or frozen drops out within half a minute. */
export function liveProcesses(db: Database): Promise<ProcessRow[]> {
  return db.query
    .selectFrom('processes')
    .selectAll()
    .where('expires_at', '>', NOW)
    .orderBy('started_at')
    .execute()
}

export async function hasLiveWorker(db: Database): Promise<boolean> {
  return (await liveProcesses(db)).some(({ role }) => role !== 'api')
}

/** Lists this process until it stops or falls silent. */
export async function joinRegistry({ db, log, timing }: Services, role: Role): Promise<Stoppable> {
  const id = randomUUID()
  const own = { id, role, version: VERSION, host: hostname(), pid: process.pid }
  const started_at = new Date()

  /** For the admins' overview, which says when no worker is left. */
  const tellPages = (): Promise<void> => announce(db, { resource: 'process' })

  async function beat(): Promise<void> {
    const life = { seen_at: NOW, expires_at: fromNow(LEASES_OF_SILENCE * timing.lease) }
    const refreshed = db.query.updateTable('processes').set(life).where('id', '=', id)
    if ((await refreshed.returning('id').execute()).length === 0) {
      await db.query
        .insertInto('processes')
        .values({ ...own, started_at, ...life })
        .execute()
      await tellPages()
    }
    const silent = db.query.deleteFrom('processes').where('expires_at', '<=', NOW)
    if ((await silent.returning('id').execute()).length > 0) await tellPages()
  }

  if (db.backend.exclusive) await db.query.deleteFrom('processes').execute()
  await beat()
  const beating = repeat(log, timing.lease, beat)
  return {
    async stop(): Promise<void> {
      await beating.stop()
      await db.query.deleteFrom('processes').where('id', '=', id).execute()
      await tellPages()
    },
  }
}
