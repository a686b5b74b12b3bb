import { sql } from 'kysely'
import type { Database } from '../../database/database.ts'
import { conflict } from '../../http/refusals.ts'
import { listed } from '../../http/wording.ts'

/** Call it after deleting the templates: by then, any install that held one has committed. */
export async function refuseWhileInstalling(
  db: Database,
  name: string,
  templates: { uuid: string }[],
): Promise<void> {
  const uuids = templates.map((template) => template.uuid)
  const servers = await db.query
    .selectFrom('operations')
    .innerJoin('servers', 'servers.id', 'operations.server_id')
    .select('servers.name')
    .where('finished_at', 'is', null)
    .where(sql<boolean>`input -> 'template' ->> 'uuid' = any(${uuids}::text[])`)
    .orderBy('servers.name')
    .execute()
  if (servers.length === 0) return
  throw conflict(
    'in_use',
    `${name} is being installed on ${listed(servers)}. Wait for that to end.`,
  )
}
