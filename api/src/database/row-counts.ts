/**
 * Counts of the tables that are too big to count for each request. Triggers add a row for each
 * statement's change and never update one, so writers do not wait for each other, and a sum is
 * exact in any snapshot.
 */

import { type Expression, type RawBuilder, sql } from 'kysely'
import type { Database } from './database.ts'

export interface RowCountTable {
  /**
   * - `activity`: by event.
   * - `activity_text`: by each text that a search of the log looks at.
   * - `addresses`: by pool, and by state.
   * - `allocation`: by node, its `servers`, and the `memory` and `disk` of those and of arriving ones.
   * - `deliveries`: by webhook.
   * - `operations`: all together.
   * - `servers`: by plan, or 0 for none.
   */
  kind:
    | 'activity'
    | 'activity_text'
    | 'addresses'
    | 'allocation'
    | 'deliveries'
    | 'operations'
    | 'servers'
  owner: number
  label: string
  amount: number
}

interface Narrowing {
  owner?: number | Expression<unknown> | undefined
  label?: string | null
}

export function rowCount(
  kind: RowCountTable['kind'],
  { owner, label }: Narrowing = {},
): RawBuilder<number> {
  return sql<number>`(
    select coalesce(sum(amount), 0)::bigint from row_counts where kind = ${kind}
      ${owner === undefined ? sql`` : sql`and owner = ${owner}`}
      ${label ? sql`and label = ${label}` : sql``})`
}

/** Leaves one row for each count, and none for a count of nothing. */
export function foldRowCounts(db: Database): Promise<void> {
  return db.transaction(async () => {
    await db.lock('row counts')
    await sql`
      with changes as (
        delete from row_counts where (kind, owner, label) in (
          select kind, owner, label from row_counts group by kind, owner, label having count(*) > 1)
        returning *)
      insert into row_counts
      select kind, owner, label, sum(amount) from changes
      group by kind, owner, label having sum(amount) <> 0
    `.execute(db.query)
  })
}
