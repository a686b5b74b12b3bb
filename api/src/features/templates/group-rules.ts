import type { createTemplateGroup, Parsed, TemplateGroup } from '@berth/contracts'
import { sql } from 'kysely'
import { onViolation } from '../../database/constraints.ts'
import type { Database } from '../../database/database.ts'
import { found, invalid } from '../../http/refusals.ts'
import { type Author, record } from '../activity/store.ts'
import { lockNode } from '../nodes/store.ts'
import { refuseWhileInstalling } from './in-use.ts'
import { lockOrder } from './order.ts'
import { type GroupKey, groupByKey, groupRow } from './store.ts'

type GroupFields = Parsed<typeof createTemplateGroup, 'body'>

const refuseTakenName = onViolation({
  template_groups_name_taken: () => invalid('name', 'This node has another group of that name.'),
})

export function addGroup(
  db: Database,
  author: Author,
  nodeId: number,
  fields: GroupFields,
): Promise<TemplateGroup> {
  return db.transaction(async () => {
    const node = found(await lockNode(db, nodeId), 'node')
    const position = sql<number>`(
      select coalesce(max(position), 0) + 1 from template_groups where node_id = ${nodeId})`
    const { uuid } = await db.query
      .insertInto('template_groups')
      .values({ ...fields, node_id: nodeId, position })
      .returning('uuid')
      .executeTakeFirstOrThrow()
      .catch(refuseTakenName)
    const summary = `Created the template group ${fields.name} on ${node.name}`
    await record(db, author, { event: 'template_group.create', summary, changed: ['template'] })
    return groupByKey(db, { node: nodeId, group: uuid })
  })
}

export function changeGroup(
  db: Database,
  author: Author,
  key: GroupKey,
  fields: GroupFields,
): Promise<TemplateGroup> {
  return db.transaction(async () => {
    const { id } = await groupRow(db, key)
    const update = db.query.updateTable('template_groups').set(fields).where('id', '=', id)
    await update.execute().catch(refuseTakenName)
    const summary = `Changed the template group ${fields.name}`
    await record(db, author, { event: 'template_group.update', summary, changed: ['template'] })
    return groupByKey(db, key)
  })
}

export function removeGroup(db: Database, author: Author, key: GroupKey): Promise<void> {
  return db.transaction(async () => {
    await lockOrder(db, key.node)
    const { id, name } = await groupRow(db, key)
    const templates = db.query.deleteFrom('templates').where('group_id', '=', id)
    await refuseWhileInstalling(db, name, await templates.returning('uuid').execute())
    await db.query.deleteFrom('template_groups').where('id', '=', id).execute()
    const summary = `Deleted the template group ${name}`
    await record(db, author, { event: 'template_group.delete', summary, changed: ['template'] })
  })
}
