import type { ServerHistory, Timeframe } from '@berth/contracts'
import type { Database } from '../../database/database.ts'
import type { History } from '../../drivers/statistics.ts'
import { FRAMES, resample } from './resample.ts'

const NOTHING = {
  cpuUsed: null,
  memoryUsed: null,
  networkIn: null,
  networkOut: null,
  diskRead: null,
  diskWrite: null,
}

/** The graphs from Berth's own samples, from the step in which the VM was made. */
export async function recordedHistory(
  db: Database,
  serverId: number,
  timeframe: Timeframe,
  madeAt: number,
): Promise<ServerHistory> {
  const stepMs = FRAMES[timeframe].finest
  const rows = await db.query
    .selectFrom('server_averages')
    .select([
      'starts_at',
      'cpu_used as cpuUsed',
      'memory_used as memoryUsed',
      'network_in as networkIn',
      'network_out as networkOut',
      'disk_read as diskRead',
      'disk_write as diskWrite',
    ])
    .where((is) => is.and({ server_id: serverId, timeframe }))
    .execute()
  const points: History['points'] = [
    ...rows.map(({ starts_at, ...averages }) => ({ startsAt: starts_at.getTime(), ...averages })),
    // So that the graph of a stopped server reaches the present.
    { startsAt: Date.now() - FRAMES.hour.finest, ...NOTHING },
  ].sort((a, b) => a.startsAt - b.startsAt)
  return resample({ stepMs, points }, timeframe, madeAt - (madeAt % stepMs))
}
