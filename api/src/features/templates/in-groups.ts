import type { Database } from '../../database/database.ts'
import type { Author } from '../activity/store.ts'
import { addGroup } from './group-rules.ts'
import { addMeasuredTemplate, type MeasuredTemplate } from './template-rules.ts'

/** Gives a new node its templates, each in the group that it names. */
export async function addInGroups(
  db: Database,
  author: Author,
  nodeId: number,
  templates: readonly (Omit<MeasuredTemplate, 'hidden'> & { group: string })[],
): Promise<void> {
  for (const group of new Set(templates.map((template) => template.group))) {
    const { id } = await addGroup(db, author, nodeId, { name: group, hidden: false })
    const members = templates.filter((template) => template.group === group)
    for (const { name, vmid, os_family, login_user, disk } of members) {
      const fields = { name, vmid, os_family, login_user, disk, hidden: false }
      await addMeasuredTemplate(db, author, id, fields)
    }
  }
}
