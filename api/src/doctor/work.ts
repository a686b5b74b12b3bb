/** Whether the background work is getting done. */

import { sql } from 'kysely'
import { type Database, fromNow, NOW } from '../database/database.ts'
import { MINUTE } from '../durations.ts'
import { currentPause } from '../features/recovery/hold.ts'
import { FAILED_STATUSES } from '../features/servers/store.ts'
import { counted, inWords, listed } from '../http/wording.ts'
import { longestQueueWait } from '../jobs/queue-wait.ts'
import { liveProcesses } from '../processes/registry.ts'
import { VERSION } from '../version.ts'
import { fail, ok, orElse, type Verdict, warn } from './finding.ts'

const LONG_QUEUE_SECONDS = 60
const LONG_BACKLOG_MS = 15 * MINUTE

export async function checkProcesses(db: Database): Promise<Verdict[]> {
  const live = await liveProcesses(db)
  if (live.length === 0) return [warn('None is running.', 'Start "berth serve".')]
  const versions = [...new Set([VERSION, ...live.map(({ version }) => version)])]
  const answering = live.filter(({ role }) => role !== 'worker').length
  const working = live.filter(({ role }) => role !== 'api').length
  return orElse(
    [
      working === 0 && fail('No worker is running, so nothing gets done.', 'Start "berth worker".'),
      answering === 0 && fail('None answers requests.', 'Start "berth serve".'),
      versions.length > 1 &&
        warn(
          `They and this command are of different versions: ${inWords(versions)}.`,
          'Finish the upgrade, and restart each process.',
        ),
    ],
    `${live.length} running: ${answering} for requests, ${working} for background work.`,
  )
}

export async function checkOperations(db: Database): Promise<Verdict[]> {
  const running = await db.query
    .selectFrom('operations')
    .innerJoin('servers', 'servers.id', 'server_id')
    .select(['servers.name', (row) => row('deadline_at', '<', NOW).as('is_overdue')])
    .where('finished_at', 'is', null)
    .execute()
  const marked = await db.query
    .selectFrom('servers')
    .select(['name', (row) => row('operation_status', 'in', FAILED_STATUSES).as('has_failed')])
    .where('operation_status', 'is not', null)
    .where(
      sql<boolean>`not exists (select from operations where server_id = servers.id and finished_at is null)`,
    )
    .execute()
  const overdue = running.filter(({ is_overdue }) => is_overdue)
  const failed = marked.filter(({ has_failed }) => has_failed)
  const stuck = marked.filter(({ has_failed }) => !has_failed)
  const wait = Math.round(await longestQueueWait(db))
  return orElse(
    [
      wait > LONG_QUEUE_SECONDS &&
        fail(`A turn has waited ${wait} s for a worker.`, 'Start a worker, or one more.'),
      overdue.length > 0 &&
        fail(`Past their deadline: those of ${listed(overdue)}.`, 'See /admin/operations.'),
      stuck.length > 0 &&
        warn(
          `Shown as busy, with no operation running: ${listed(stuck)}.`,
          "Use Restore Access on the server's admin page.",
        ),
      failed.length > 0 &&
        warn(`Left failed: ${listed(failed)}.`, 'Retry them at /admin/operations.'),
    ],
    `${running.length} running, and none is late.`,
  )
}

export async function checkOutbox(db: Database): Promise<Verdict> {
  const oldest = await db.query
    .selectFrom('outbox')
    .select(['problem', sql<number>`count(*) over ()`.as('count')])
    .where('created_at', '<', fromNow(-LONG_BACKLOG_MS))
    .orderBy('id')
    .limit(1)
    .executeTakeFirst()
  if (!oldest) return ok('No mail has waited long.')
  return warn(
    `${counted(oldest.count, 'mail')} waited over 15 minutes: ${oldest.problem ?? 'no process has tried'}.`,
    'Run "berth mail test".',
  )
}

/** A webhook is named by its id, since its address may hold a secret. */
export async function checkWebhooks(db: Database): Promise<Verdict[]> {
  const { rows } = await sql<{ id: number; state: string; late: number }>`
    select id, state, (
      select count(*) from webhook_deliveries
      where webhook_id = webhooks.id and state = 'pending' and created_at < ${fromNow(-LONG_BACKLOG_MS)}
    ) as late from webhooks order by id`.execute(db.query)
  const verdicts = rows.map(
    ({ id, state, late }) =>
      (late > 0 || state === 'disabled') &&
      warn(
        `Webhook ${id} is ${state}, and ${counted(late, 'event')} waited over 15 minutes.`,
        `See /admin/webhooks/${id}.`,
      ),
  )
  return orElse(verdicts, 'No event has waited long.')
}

export async function checkDrift(db: Database): Promise<Verdict> {
  const { rows } = await sql<{ kind: string; count: number }>`
    select kind, count(*) as count from findings where dismissed_by is null
    group by kind order by kind`.execute(db.query)
  if (rows.length === 0) return ok('Nothing is known to differ on the nodes.')
  const kinds = inWords(rows.map(({ kind, count }) => `${count} ${kind}`))
  return warn(`Differences on the nodes wait for an admin: ${kinds}.`, 'See the admin overview.')
}

export async function checkPause(db: Database): Promise<Verdict> {
  const pause = await currentPause(db)
  if (!pause) return ok('No restore waits to be accepted.')
  const what = pause.is_whole_panel ? 'Berth is' : 'Some nodes are'
  return fail(
    `${what} paused since the restore of ${pause.restored_at.toISOString()}.`,
    'Accept the report at /admin/recovery.',
  )
}
