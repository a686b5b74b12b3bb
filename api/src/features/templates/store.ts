import type { Template, TemplateGroup } from '@berth/contracts'
import type { Selectable } from 'kysely'
import type { Database } from '../../database/database.ts'
import type { TemplateGroupTable, TemplateTable } from '../../database/tables/templates.ts'
import { found } from '../../http/refusals.ts'

export type GroupRow = Selectable<TemplateGroupTable>
export type TemplateRow = Selectable<TemplateTable>

export interface GroupKey {
  node: number
  group: string
}

export interface TemplateKey extends GroupKey {
  template: string
}

export async function groupRow(db: Database, key: GroupKey): Promise<GroupRow> {
  const row = await db.query
    .selectFrom('template_groups')
    .selectAll()
    .where((is) => is.and({ node_id: key.node, uuid: key.group }))
    .executeTakeFirst()
  return found(row, 'template group')
}

export async function templateRow(db: Database, key: TemplateKey): Promise<TemplateRow> {
  const group = await groupRow(db, key)
  const row = await db.query
    .selectFrom('templates')
    .selectAll()
    .where((is) => is.and({ group_id: group.id, uuid: key.template }))
    .executeTakeFirst()
  return found(row, 'template')
}

export async function templateGroupsOf(
  db: Database,
  nodeId: number,
  { withHidden }: { withHidden: boolean },
): Promise<TemplateGroup[]> {
  const groupsOfNode = db.query.selectFrom('template_groups').where('node_id', '=', nodeId)
  const groups = await groupsOfNode.selectAll().orderBy('position').orderBy('id').execute()
  const templates = await db.query
    .selectFrom('templates')
    .selectAll()
    .where('group_id', 'in', groupsOfNode.select('id'))
    .orderBy('position')
    .orderBy('id')
    .execute()
  const shown = ({ hidden }: { hidden: boolean }): boolean => withHidden || !hidden
  return groups.filter(shown).map((group) => ({
    ...group,
    order_column: group.position,
    templates: {
      data: templates.filter((row) => row.group_id === group.id && shown(row)).map(presentTemplate),
    },
  }))
}

/** A template of that node, kept from deletion until the transaction ends. */
export function holdTemplate(
  db: Database,
  nodeId: number,
  uuid: string,
  { withHidden }: { withHidden: boolean },
): Promise<TemplateRow | undefined> {
  const template = db.query
    .selectFrom('templates')
    .innerJoin('template_groups as groups', 'groups.id', 'templates.group_id')
    .selectAll('templates')
    .where('groups.node_id', '=', nodeId)
    .where('templates.uuid', '=', uuid)
    .forShare('templates')
  const visible = template.where('templates.hidden', '=', false).where('groups.hidden', '=', false)
  return (withHidden ? template : visible).executeTakeFirst()
}

export function presentTemplate(row: TemplateRow): Template {
  return { ...row, order_column: row.position }
}

export async function groupByKey(db: Database, key: GroupKey): Promise<TemplateGroup> {
  const groups = await templateGroupsOf(db, key.node, { withHidden: true })
  const group = groups.find(({ uuid }) => uuid === key.group)
  return found(group, 'template group')
}
