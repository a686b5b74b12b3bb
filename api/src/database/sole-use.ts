import { setTimeout as sleep } from 'node:timers/promises'
import { sql } from 'kysely'
import { StartupError } from '../startup-error.ts'
import type { Database } from './database.ts'
import { knownSchema, lockSchema, lockTables } from './schema.ts'

/** The server takes a moment to notice that a process has gone. */
const LOOKS = 10
const BETWEEN_LOOKS_MS = 100

/**
 * Refuses while another Berth process is connected, even a frozen one, and makes any that connects
 * later wait until the current transaction ends.
 */
export async function takeSoleUse(db: Database): Promise<void> {
  await lockSchema(db)
  await knownSchema(db)
  if (db.backend.exclusive) return
  // Once so as not to stall a running panel with the locks, and again for one that came meanwhile.
  await refuseOthers(db)
  await lockTables(db)
  await refuseOthers(db)
}

async function refuseOthers(db: Database): Promise<void> {
  for (let look = 1; ; look++) {
    const others = await otherProcesses(db)
    if (others.length === 0) return
    if (look === LOOKS) {
      throw new StartupError(
        `Berth is still using this database: ${others.join(', ')}. Nothing was changed.\n` +
          'Stop every "berth serve" and "berth worker", and run this command again.',
      )
    }
    await sleep(BETWEEN_LOOKS_MS)
  }
}

async function otherProcesses(db: Database): Promise<string[]> {
  await sql`select pg_stat_clear_snapshot()`.execute(db.query)
  // The first releases did not name their connections, but always had one listening.
  const { rows } = await sql<{ process: string }>`
    select distinct coalesce(nullif(application_name, ''), 'berth')
      || ' on ' || coalesce(host(client_addr), 'the database''s host') as process
    from pg_stat_activity
    where datname = current_database() and pid <> pg_backend_pid()
      and backend_type is distinct from 'parallel worker'
      and (application_name ~ '^berth( |$)' or query like 'listen "berth%')
    order by 1`.execute(db.query)
  return rows.map(({ process }) => process)
}
