/** Refuses what a node has said that it cannot do. */

import { type Limitation, whyNot } from '@berth/contracts'
import type { Expression, SqlBool } from 'kysely'
import type { Database } from '../../database/database.ts'
import type { Feature } from '../../drivers/limitations.ts'
import { invalid } from '../../http/refusals.ts'
import { findNode } from './store.ts'

export async function nodeCan(db: Database, nodeId: number, feature: Feature): Promise<boolean> {
  return whyNot((await findNode(db, nodeId)) ?? {}, feature) === undefined
}

/** For admins, since the refusal names the first of these nodes that cannot. */
export async function requireFeature(
  db: Database,
  nodes: number | Expression<SqlBool>,
  feature: Feature,
  field: string,
): Promise<void> {
  const all = db.query.selectFrom('nodes').select(['name', 'limitations']).orderBy('name')
  const chosen = typeof nodes === 'number' ? all.where('id', '=', nodes) : all.where(nodes)
  for (const node of await chosen.execute()) refuseIfLimited(node, feature, field)
}

export function refuseIfLimited(
  node: { name: string; limitations: Limitation[] },
  feature: Feature,
  field: string,
): void {
  const reason = whyNot(node, feature)
  if (reason) throw invalid(field, `This is not possible on ${node.name}. ${reason}`)
}
