/** The pause after a restore. It lives in the database alone, so every process sees the same. */

import { type Expression, type RawBuilder, sql } from 'kysely'
import type { Database } from '../../database/database.ts'

export const NODE_IS_HELD =
  'Berth leaves this node alone until an admin accepts the report of the restore.'

export interface Pause {
  backup_taken_at: Date
  restored_at: Date
  /** If not, the report was accepted, and only the nodes that did not answer still wait. */
  is_whole_panel: boolean
}

const IS_HELD = sql<boolean>`exists (select from recovery)`

/** Whether the whole panel is paused. */
export async function isHeld(db: Database): Promise<boolean> {
  return (await db.query.selectNoFrom(IS_HELD.as('is_held')).executeTakeFirstOrThrow()).is_held
}

/** Whether a node is paused with the whole panel, by itself, or not at all. */
export type NodeHold = 'panel' | 'node' | null

export function holdOn(nodeId: Expression<unknown>): RawBuilder<NodeHold> {
  return sql<NodeHold>`case
    when ${IS_HELD} then 'panel'
    when exists (select from held_nodes where node_id = ${nodeId}) then 'node' end`
}

export function holdsNode(nodeId: Expression<unknown>): RawBuilder<boolean> {
  return sql<boolean>`(${holdOn(nodeId)} is not null)`
}

/** Null when nothing waits. Of two restores in a row, the older counts. */
export async function currentPause(db: Database): Promise<Pause | null> {
  const { rows } = await sql<Pause>`
    select backup_taken_at, restored_at, ${IS_HELD} as is_whole_panel from (
      select backup_taken_at, restored_at from recovery
      union all select backup_taken_at, restored_at from held_nodes) as pauses
    order by backup_taken_at limit 1
  `.execute(db.query)
  return rows[0] ?? null
}
