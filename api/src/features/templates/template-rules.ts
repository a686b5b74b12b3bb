import type { createTemplate, Parsed, Template } from '@berth/contracts'
import { sql } from 'kysely'
import { onViolation } from '../../database/constraints.ts'
import type { Database } from '../../database/database.ts'
import { hasFault } from '../../drivers/driver.ts'
import { found, invalid, notFound } from '../../http/refusals.ts'
import type { Services } from '../../services.ts'
import { type Author, record } from '../activity/store.ts'
import { nodeRow } from '../nodes/store.ts'
import { refuseWhileInstalling } from './in-use.ts'
import { type GroupKey, groupRow, presentTemplate, type TemplateKey, templateRow } from './store.ts'

type TemplateFields = Parsed<typeof createTemplate, 'body'>
export type MeasuredTemplate = TemplateFields & { disk: number }

const refuseViolations = onViolation({
  templates_name_taken: () => invalid('name', 'This group has another template of that name.'),
  templates_group: () => notFound('template group'),
})

export async function addTemplate(
  services: Services,
  author: Author,
  key: GroupKey,
  fields: TemplateFields,
): Promise<Template> {
  const group = await groupRow(services.db, key)
  const disk = await measureImage(services, key.node, fields.vmid)
  return addMeasuredTemplate(services.db, author, group.id, { ...fields, disk })
}

export function addMeasuredTemplate(
  db: Database,
  author: Author,
  groupId: number,
  fields: MeasuredTemplate,
): Promise<Template> {
  return db.transaction(async () => {
    const position = sql<number>`(
      select coalesce(max(position), 0) + 1 from templates where group_id = ${groupId})`
    const row = await db.query
      .insertInto('templates')
      .values({ ...fields, group_id: groupId, position })
      .returningAll()
      .executeTakeFirstOrThrow()
      .catch(refuseViolations)
    const summary = `Added the template ${fields.name}`
    await record(db, author, { event: 'template.create', summary, changed: ['template'] })
    return presentTemplate(row)
  })
}

export async function changeTemplate(
  services: Services,
  author: Author,
  key: TemplateKey,
  fields: TemplateFields,
): Promise<Template> {
  const { db } = services
  const saved = await templateRow(db, key)
  // Only a new VMID needs the node, so a template can be renamed or hidden while that is down.
  const disk =
    fields.vmid === saved.vmid ? saved.disk : await measureImage(services, key.node, fields.vmid)
  return db.transaction(async () => {
    const row = await db.query
      .updateTable('templates')
      .set({ ...fields, disk })
      .where('id', '=', saved.id)
      .returningAll()
      .executeTakeFirst()
      .catch(refuseViolations)
    const summary = `Changed the template ${fields.name}`
    await record(db, author, { event: 'template.update', summary, changed: ['template'] })
    return presentTemplate(found(row, 'template'))
  })
}

export function removeTemplate(db: Database, author: Author, key: TemplateKey): Promise<void> {
  return db.transaction(async () => {
    const template = await templateRow(db, key)
    await db.query.deleteFrom('templates').where('id', '=', template.id).execute()
    await refuseWhileInstalling(db, template.name, [template])
    const summary = `Deleted the template ${template.name}`
    await record(db, author, { event: 'template.delete', summary, changed: ['template'] })
  })
}

/** Asks the node now, so that a wrong VMID fails this form and not a customer's order. */
async function measureImage(
  { db, drivers }: Services,
  nodeId: number,
  vmid: number,
): Promise<number> {
  const driver = await drivers.forNode(nodeId)
  const image = await driver.inspect(vmid).catch((error: unknown) => {
    throw hasFault(error, 'wrong_machine') ? invalid('vmid', error.message) : error
  })
  if (!(image?.isTemplate && image.diskBytes) && (await nodeRow(db, nodeId)).driver === 'libvirt') {
    throw invalid('vmid', `The node has no usable cloud image with the VMID ${vmid}.`)
  }
  if (!image) throw invalid('vmid', `The node has no VM ${vmid}.`)
  if (!image.isTemplate) throw invalid('vmid', `VM ${vmid} is not a template. Convert it first.`)
  if (image.diskBytes === null) throw invalid('vmid', `Template ${vmid} has no boot disk.`)
  if (!image.hasCloudInit) {
    throw invalid(
      'vmid',
      `Template ${vmid} has no cloud-init drive, which Berth needs to set it up.`,
    )
  }
  return image.diskBytes
}
