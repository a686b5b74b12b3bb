import * as v from 'valibot'
import { type Database, NOW } from '../../../database/database.ts'
import type { Job } from '../../../jobs/job.ts'
import { outageOf } from '../../nodes/store.ts'
import { ASPECTS, stepFor } from '../aspects/index.ts'
import { requestSync } from '../aspects/stale.ts'
import { suspendAspect } from '../aspects/suspension.ts'
import { lastSyncs } from '../last-sync.ts'
import { type ServerRow, saveServer } from '../store.ts'
import { CUT_SHORT_BY_A_STOP } from './machine.ts'

const input = v.object({ aspects: v.array(v.string()) })
type Sync = v.InferOutput<typeof input>

/** Applies stale aspects. They count as fresh from its start, so a change meanwhile is not lost. */
export const syncJob: Job<Sync> = {
  kind: 'sync',
  input,
  steps: ASPECTS.map((aspect) => ({
    ...stepFor(aspect),
    when: ({ aspects }) => aspects.includes(aspect.name),
  })),
  interrupts: ({ aspects }) => (aspects.includes(suspendAspect.name) ? CUT_SHORT_BY_A_STOP : []),
  givesWay: true,
  onCancel: leaveStale,

  async onFailure(db, server, sync): Promise<void> {
    const failed = (await lastSyncs(db, [server.id])).get(server.id)
    const aspects = failed?.steps.slice(failed.failed_position ?? 0) ?? sync.aspects
    await leaveStale(db, server, { aspects })
    // After an outage it goes again as soon as the node is back: a suspension may be waiting.
    if ((await outageOf(db, server.node_id)) !== null) return
    await saveServer(db, server.id, { sync_failed_at: NOW })
  },
}

function leaveStale(db: Database, server: ServerRow, { aspects }: Sync): Promise<void> {
  return requestSync(
    db,
    server,
    aspects.map((name) => ({ name })),
  )
}
