import type { Operation } from '@berth/contracts'
import { type Expression, type Selectable, type SqlBool, sql } from 'kysely'
import { compiledOnce } from '../database/compiled.ts'
import { type Database, fromNow, json } from '../database/database.ts'
import type { OperationTable } from '../database/tables/operations.ts'
import { type Author, RETENTION_MS } from '../features/activity/store.ts'
import { announce, serverChange } from '../features/events/changes.ts'
import type { ServerRow } from '../features/servers/store.ts'
import { conflict, found, type Refusal } from '../http/refusals.ts'
import type { Services } from '../services.ts'
import type { Job } from './job.ts'
import { reasonFor } from './verdict.ts'

export type OperationRow = Selectable<OperationTable>

/** Over in moments and not shown, so they never hide the operation that explains a status. */
const BRIEF_KINDS: Operation['kind'][] = ['edit', 'sync']
export const IS_SHOWN = sql<boolean>`kind <> all(${BRIEF_KINDS}::text[])`

export function isBrief({ kind }: Pick<Operation, 'kind'>): boolean {
  return BRIEF_KINDS.includes(kind)
}

export function serverBusy(): Refusal {
  return conflict(
    'server_busy',
    'Another action on this server is still running. Wait for it to end.',
  )
}

/** These may run for hours without a status to show for it, so a refusal names them. */
const LONG_ON_A_USABLE_SERVER: Partial<Record<Operation['kind'], string>> = {
  backup: 'A backup of this server is running. Try again once it has ended.',
  migrate: 'This server is being moved to another node. Try again once that has ended.',
}

async function refuseWhileBusy(db: Database, server: ServerRow): Promise<never> {
  const running = await runningOperation(db, server.id)
  const inTheWay = running && LONG_ON_A_USABLE_SERVER[running.kind]
  throw inTheWay ? conflict('server_busy', inTheWay) : serverBusy()
}

/** Call it inside the transaction that records what should be, with the server locked. Gives its id. */
export async function startOperation<Input>(
  { db, queue, timing }: Services,
  author: Author,
  server: ServerRow,
  job: Job<Input>,
  input: Input,
  sealedSecret: string | null = null,
): Promise<number> {
  if (!isBrief(job)) await dropSecrets(db, server)
  const started = await db.query
    .insertInto('operations')
    .values({
      server_id: server.id,
      kind: job.kind,
      input: json(input),
      sealed_secret: sealedSecret,
      started_by: author?.user?.name ?? null,
      steps: job.steps.filter((step) => step.when?.(input) ?? true).map((step) => step.name),
      turn_expires_at: fromNow(timing.lease),
      deadline_at: fromNow(timing[job.kind]),
    })
    .onConflict((running) =>
      running.column('server_id').where('finished_at', 'is', null).doNothing(),
    )
    .returning(['id', 'turn'])
    .executeTakeFirst()
  const { id, turn } = started ?? (await refuseWhileBusy(db, server))
  await queue.send({ operationId: id, turn }, server)
  await announce(db, serverChange(server))
  return id
}

/** A failed operation keeps its secret for a retry, but only while it is the latest. */
export async function dropSecrets(db: Database, server: ServerRow): Promise<void> {
  await db.query
    .updateTable('operations')
    .set({ sealed_secret: null })
    .where('server_id', '=', server.id)
    .where('sealed_secret', 'is not', null)
    .execute()
}

export async function operationRow(db: Database, id: number): Promise<OperationRow> {
  const row = db.query.selectFrom('operations').selectAll().where('id', '=', id)
  return found(await row.executeTakeFirst(), 'server')
}

export function runningOperation(
  db: Database,
  serverId: number,
): Promise<OperationRow | undefined> {
  return db.query
    .selectFrom('operations')
    .selectAll()
    .where('server_id', '=', serverId)
    .where('finished_at', 'is', null)
    .executeTakeFirst()
}

/** Makes a function that gives each server's latest operation of that sort, by server id. */
export function latestOperationsWhere(
  which: Expression<SqlBool>,
): (db: Database, serverIds: number[]) => Promise<Map<number, OperationRow>> {
  const read = compiledOnce((db, serverIds: number[]) => {
    const latest = sql<number>`any(array(
      select (select max(id) from operations where server_id = server.id and ${which})
      from unnest(${serverIds}::int[]) as server(id)))`
    return db.query.selectFrom('operations').selectAll().where('id', '=', latest)
  })
  return async (db, serverIds) => {
    const rows = serverIds.length > 0 ? await read(db, serverIds) : []
    return new Map(rows.map((row) => [row.server_id, row]))
  }
}

/** It leaves out brief ones. */
export const latestOperations = latestOperationsWhere(IS_SHOWN)

export async function latestOperation(
  db: Database,
  serverId: number,
): Promise<OperationRow | undefined> {
  return (await latestOperations(db, [serverId])).get(serverId)
}

export function cancelObstacle(operation: OperationRow): Operation['cancel_obstacle'] {
  if (operation.finished_at !== null) return 'ended'
  if (operation.cancelled_by !== null) return 'cancelling'
  if (operation.state === 'undoing') return 'undoing'
  return isBrief(operation) ? 'brief' : null
}

const STATE_OF_LAST_STEP = {
  running: 'running',
  undoing: 'failed',
  failed: 'failed',
  cancelled: 'failed',
  succeeded: 'done',
} as const

export function presentOperation(
  row: OperationRow,
  job: Job,
  { withDetail }: { withDetail: boolean },
): Operation {
  const reached = row.failed_position ?? row.position
  const gaveWay = row.state === 'cancelled' && row.failed_position === null
  const lastState = gaveWay ? 'pending' : STATE_OF_LAST_STEP[row.state]
  return {
    id: row.id,
    kind: row.kind,
    state: row.state,
    steps: row.steps.map((name, index) => ({
      name,
      label: job.steps.find((step) => step.name === name)?.label ?? name,
      state: index < reached ? 'done' : index > reached ? 'pending' : lastState,
    })),
    failure: reasonFor({ isAdmin: withDetail }, row.failure),
    detail: withDetail ? row.detail : null,
    cancel_obstacle: cancelObstacle(row),
    created_at: row.created_at.toISOString(),
    finished_at: row.finished_at?.toISOString() ?? null,
  }
}

/** Each server's latest operation stays, since it explains a failed status. */
export async function pruneOperations(db: Database): Promise<void> {
  await db.query
    .deleteFrom('operations')
    .where('finished_at', '<', fromNow(-RETENTION_MS))
    .where(
      'id',
      'not in',
      sql<number>`(select max(id) from operations where ${IS_SHOWN} group by server_id)`,
    )
    .execute()
}
