import { sql } from 'kysely'
import * as v from 'valibot'
import { type Database, json } from '../../../database/database.ts'
import type { Job } from '../../../jobs/job.ts'
import { noteRestartRequired } from '../../../watcher/restarts.ts'
import { record } from '../../activity/store.ts'
import { firewallAspect } from '../aspects/firewall.ts'
import { guestAspect } from '../aspects/guest.ts'
import { mediaAspect } from '../aspects/media.ts'
import { passwordAspect } from '../aspects/password.ts'
import { requestSync } from '../aspects/stale.ts'
import { type ServerRow, saveServer } from '../store.ts'

const input = v.object({
  aspect: v.string(),
  /** The server's columns that are to change. */
  changes: v.record(v.string(), v.unknown()),
  needsRestart: v.optional(v.boolean()),
  author: v.object({
    id: v.number(),
    ip: v.string(),
    user: v.object({ name: v.string() }),
    token: v.optional(v.object({ name: v.string() })),
  }),
  event: v.string(),
  summary: v.string(),
})
type Edit = v.InferOutput<typeof input>

/** Sizes are not among them: a resize is recorded at once, and follows as a sync. */
export const EDITABLE = [mediaAspect, guestAspect, firewallAspect, passwordAspect]

/** Tries a change on the node, and stores it only if that worked. */
export const editJob: Job<Edit> = {
  kind: 'edit',
  input,
  steps: EDITABLE.map((aspect) => ({
    name: aspect.name,
    label: aspect.label,
    when: (edit) => edit.aspect === aspect.name,
    async run(context, { changes }): Promise<void> {
      await aspect.assertEditable?.(context)
      await aspect.apply(context, { ...context.server, ...changes })
    },
  })),
  givesWay: true,
  isAwaited: true,

  async onSuccess(db, server, { changes, needsRestart, author, event, summary }): Promise<void> {
    // The database turns each JSON value into its column's type.
    const typed = sql`(jsonb_populate_record(null::servers, ${json(changes)}))`
    const columns = Object.keys(changes).map(
      (name) => [name, sql`${typed}.${sql.ref(name)}`] as const,
    )
    if (columns.length > 0) await saveServer(db, server.id, Object.fromEntries(columns))
    if (needsRestart) await noteRestartRequired(db, server.id)
    await record(db, author, { event, summary, server })
  },
  onFailure: takeBack,
  onCancel: takeBack,
}

/** Part of the change may have reached the node, which need not be reachable now. */
function takeBack(db: Database, server: ServerRow, { aspect }: Edit): Promise<void> {
  return requestSync(db, server, [{ name: aspect }])
}
