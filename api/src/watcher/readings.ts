import { type RawBuilder, sql } from 'kysely'
import { type Database, fromNow, json } from '../database/database.ts'
import type { Reading } from '../drivers/driver.ts'
import { noticeRestarts } from './restarts.ts'

/** How long one look at a server's state keeps it read on every round. */
const INTEREST_MS = 30_000

const FIGURES = sql`cpu_used = fresh.cpu_used, memory_used = fresh.memory_used,
  memory_total = fresh.memory_total, uptime = fresh.uptime`

export interface ServerReading {
  serverId: number
  /** Null when the node has no VM to read. */
  reading: Reading | null
}

/** `askedAt` is when the node was asked, so that a slow reply never replaces a newer one. */
export function saveReadings(
  db: Database,
  readings: ServerReading[],
  askedAt: Date,
): Promise<void> {
  const changes = sql`${FIGURES}, power = fresh.power, read_at = ${askedAt}`
  return save(db, readings, askedAt, changes, sql`true`)
}

/** A survey is older than it looks, so it neither overrules nor outdates a direct reading's power. */
export function saveSurveyed(
  db: Database,
  readings: ServerReading[],
  askedAt: Date,
): Promise<void> {
  return save(db, readings, askedAt, FIGURES, sql`stored.power is not distinct from fresh.power`)
}

async function save(
  db: Database,
  readings: ServerReading[],
  askedAt: Date,
  changes: RawBuilder<unknown>,
  condition: RawBuilder<unknown>,
): Promise<void> {
  if (readings.length === 0) return
  const rows = readings.map(({ serverId, reading }) => ({
    server_id: serverId,
    power: reading?.power ?? null,
    cpu_used: reading?.cpuUsed ?? 0,
    memory_used: Math.round(reading?.memoryUsed ?? 0),
    memory_total: Math.round(reading?.memoryTotal ?? 0),
    uptime: Math.round(reading?.uptimeSeconds ?? 0),
  }))
  // Named twice, or the planner would read the whole table for one node's share of it.
  const isNamed = sql`stored.server_id = any(${rows.map((row) => row.server_id)}::int[])`
  const awaiting = await sql<{ server_id: number }>`
    with saved as (
      update server_readings as stored set ${changes}
      from jsonb_populate_recordset(null::server_readings, ${json(rows)}) as fresh
      where ${isNamed} and stored.server_id = fresh.server_id
        and stored.read_at <= ${askedAt} and ${condition}
    )
    select server_id from server_readings as stored
    where ${isNamed} and restart_required_since is not null
  `.execute(db.query)
  const ids = new Set(awaiting.rows.map((row) => row.server_id))
  if (ids.size === 0) return
  await noticeRestarts(
    db,
    rows.filter((row) => ids.has(row.server_id)),
    askedAt,
  )
}

export async function noteInterest(db: Database, serverId: number): Promise<void> {
  await db.query
    .updateTable('server_readings')
    .set({ watched_until: fromNow(INTEREST_MS) })
    .where('server_id', '=', serverId)
    // Half spent first, to spare a write on every look.
    .where('watched_until', '<', fromNow(INTEREST_MS / 2))
    .execute()
}

export async function isWatched(db: Database, serverId: number): Promise<boolean> {
  const reading = await db.query
    .selectFrom('server_readings')
    .select('server_id')
    .where('server_id', '=', serverId)
    .where('watched_until', '>', fromNow(0))
    .executeTakeFirst()
  return reading !== undefined
}
