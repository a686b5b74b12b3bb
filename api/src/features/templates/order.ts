import { reordered } from '@berth/contracts'
import { sql } from 'kysely'
import type { Database } from '../../database/database.ts'
import { type Author, record } from '../activity/store.ts'
import { nodeRow } from '../nodes/store.ts'
import { type GroupKey, groupByKey, templateGroupsOf } from './store.ts'

export function reorderGroups(
  db: Database,
  author: Author,
  nodeId: number,
  order: number[],
): Promise<void> {
  return db.transaction(async () => {
    await lockOrder(db, nodeId)
    const node = await nodeRow(db, nodeId)
    const groups = await templateGroupsOf(db, nodeId, { withHidden: true })
    if (!(await arrange(db, 'template_groups', groups, order))) return
    const summary = `Reordered the template groups on ${node.name}`
    await record(db, author, { event: 'template_group.reorder', summary, changed: ['template'] })
  })
}

export function reorderGroup(
  db: Database,
  author: Author,
  key: GroupKey,
  order: number[],
): Promise<void> {
  return db.transaction(async () => {
    await lockOrder(db, key.node)
    const group = await groupByKey(db, key)
    if (!(await arrange(db, 'templates', group.templates.data, order))) return
    const summary = `Reordered the templates in ${group.name}`
    await record(db, author, { event: 'template.reorder', summary, changed: ['template'] })
  })
}

/** For whatever writes several of a node's groups or templates: two at once could deadlock. */
export function lockOrder(db: Database, nodeId: number): Promise<void> {
  return db.lock(`template-order:${nodeId}`)
}

/** Gives whether anything moved. */
async function arrange(
  db: Database,
  table: 'template_groups' | 'templates',
  rows: { id: number }[],
  order: number[],
): Promise<boolean> {
  const ids = reordered(rows, order).map(({ id }) => id)
  if (ids.every((id, index) => id === rows[index]?.id)) return false
  await db.query
    .updateTable(table)
    .set({ position: sql`array_position(${ids}::int[], id)` })
    .where('id', 'in', ids)
    .execute()
  return true
}
