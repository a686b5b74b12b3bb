import type { Config } from '../../config.ts'
import { openExistingDatabase } from '../../database/open-existing.ts'
import { settingsOf } from '../../features/nodes/settings.ts'
import type { NodeRow } from '../../features/nodes/store.ts'
import { openInstallation } from '../../installation/installation.ts'
import { createLogger } from '../../log.ts'
import { StartupError } from '../../startup-error.ts'
import { noSuch } from './input.ts'
import type { Subject } from './subjects.ts'

/** The database is closed again before any check, so a stopped panel can start at once. */
export async function knownNodes(config: Config): Promise<(idOrName: string) => Subject> {
  const db = await openExistingDatabase(config, createLogger(config.logLevel))
  return db.closeAfter(async () => {
    const { vault } = await openInstallation(db, config)
    const rows = await db.query.selectFrom('nodes').selectAll().orderBy('id').execute()
    return (idOrName: string): Subject => {
      const row = rowOf(rows, idOrName.trim())
      return { name: row.name, settings: settingsOf(vault, row) }
    }
  })
}

function rowOf(rows: NodeRow[], given: string): NodeRow {
  const labelOf = ({ name, id }: NodeRow): string => `${name} (id ${id})`
  const named = rows.filter(({ name }) => name.toLowerCase() === given.toLowerCase())
  const byId = rows.find(({ id }) => String(id) === given)
  if (byId) return byId
  if (!named[0]) throw noSuch('node', given, rows.map(labelOf))
  if (named.length === 1) return named[0]
  throw new StartupError(
    `Several nodes have that name. Give an id: ${named.map(labelOf).join(', ')}.`,
  )
}
