import { type SelectQueryBuilder, sql } from 'kysely'
import type { Database } from '../../database/database.ts'
import type { Tables } from '../../database/tables/index.ts'
import { found } from '../../http/refusals.ts'
import { IS_SHOWN, type OperationRow } from '../../jobs/operations.ts'
import { FAILED_STATUSES, type ServerRow } from '../servers/store.ts'

/** An operation, with what decides whether it can be retried. */
export interface DescribedOperation
  extends OperationRow,
    Pick<ServerRow, 'uuid' | 'uuid_short' | 'node_id' | 'operation_status' | 'suspended_at'> {
  server_name: string
  node_name: string
  simulated: boolean
  subject: string | null
  is_latest: boolean
  server_is_busy: boolean
  server_is_stale: boolean
}

type OperationQuery = SelectQueryBuilder<
  Tables,
  'operations' | 'servers' | 'nodes',
  DescribedOperation
>

export const IS_RUNNING = sql<boolean>`operations.state in ('running', 'undoing')`

/** A sync is followed only by another sync, and anything else by what is not brief. */
const IS_LATEST = sql<boolean>`not exists (
  select from operations later
  where later.server_id = operations.server_id and later.id > operations.id
    and case when operations.kind = 'sync' then later.kind = 'sync' else ${IS_SHOWN} end)`

/** A sync is tried again every few minutes, so only its last failure counts. */
export const HAS_FAILED = sql<boolean>`(
  operations.state = 'failed' and (operations.kind <> 'sync' or ${IS_LATEST}))`

export const LEFT_A_FAILED_STATUS = sql<boolean>`(
  operations.state = 'cancelled' and operations.cancelled_by is not null
  and (select operation_status from servers where id = server_id) = any(${[...FAILED_STATUSES]}::text[])
  and ${IS_LATEST})`

const SUBJECT = sql<string | null>`case
  when operations.kind = 'power' then input->>'action'
  when operations.kind in ('backup', 'restore') then (
    select name from backups where uuid = (input->>'backup')::uuid and deleted_at is null)
  when operations.kind in ('snapshot', 'snapshot_delete', 'rollback') then (
    select name from snapshots where uuid = (input->>'uuid')::uuid)
  when operations.kind = 'migrate' then (
    select name from nodes as target where target.id = (input->>'to')::int)
  end`

export function describedOperations(db: Database): OperationQuery {
  return db.query
    .selectFrom('operations')
    .innerJoin('servers', 'servers.id', 'operations.server_id')
    .innerJoin('nodes', 'nodes.id', 'servers.node_id')
    .selectAll('operations')
    .select([
      'servers.uuid',
      'servers.uuid_short',
      'servers.name as server_name',
      'servers.node_id',
      'servers.operation_status',
      'servers.suspended_at',
      'nodes.name as node_name',
      'nodes.simulated',
      SUBJECT.as('subject'),
      IS_LATEST.as('is_latest'),
      sql<boolean>`stale_aspects <> '{}'`.as('server_is_stale'),
      sql<boolean>`exists (
        select from operations other where other.server_id = servers.id and other.finished_at is null
      )`.as('server_is_busy'),
    ])
}

export async function describedOperation(db: Database, id: number): Promise<DescribedOperation> {
  const rows = describedOperations(db).where('operations.id', '=', id)
  return found(await rows.executeTakeFirst(), 'operation')
}

/** The first that followed it on its server, as brief or as lasting as itself. */
export async function successorOf(
  db: Database,
  { id, server_id, kind }: OperationRow,
): Promise<DescribedOperation> {
  const later = describedOperations(db)
    .where('operations.server_id', '=', server_id)
    .where('operations.id', '>', id)
    .where(kind === 'sync' ? sql<boolean>`kind = 'sync'` : IS_SHOWN)
  return found(await later.orderBy('operations.id').limit(1).executeTakeFirst(), 'operation')
}
