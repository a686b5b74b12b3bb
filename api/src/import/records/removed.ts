/** Follows Convoy's deletions, until the cut-over. Only records go: no node is asked. */

import { type RawBuilder, sql } from 'kysely'
import { releaseAddresses } from '../../features/ipam/release.ts'
import { KINDS, type Kind, keysIn, subjectOf } from '../kinds.ts'
import type { Run } from '../run.ts'

/** In an order in which they can go, each with what shows that Berth has no use for it. */
const UNUSED: [Kind, RawBuilder<unknown>][] = [
  ['servers', sql`follows_old_panel`],
  [
    'addresses',
    sql`coalesce(server_id, releasing_from, 0) not in (select id from servers where not follows_old_panel)`,
  ],
  ['address_pools', sql`id not in (select pool_id from addresses)`],
  ['templates', sql`true`],
  ['template_groups', sql`id not in (select group_id from templates)`],
  ['isos', sql`id not in (select unnest(iso_ids) from servers where not follows_old_panel)`],
  [
    'nodes',
    sql`not exists (select from servers where nodes.id in (node_id, moving_to))
      and id not in (select node_id from backups)`,
  ],
  ['coterms', sql`not exists (select from nodes where coterm_id = coterms.id)`],
  ['locations', sql`id not in (select location_id from nodes)`],
  ['users', sql`password_hash is null and id not in (select user_id from servers)`],
]

/** Gives those that Berth still uses. */
export async function removeWhatConvoyDeleted(run: Run): Promise<string[]> {
  const { db, ledger, report } = run
  const inConvoy = keysIn(run.source)
  const staying: string[] = []
  for (const [kind, isUnused] of UNUSED) {
    const present = new Set(inConvoy[kind].map(String))
    const gone = ledger.keysOf(kind).filter((key) => !present.has(key))
    if (gone.length === 0) continue
    const key = sql`${sql.ref(KINDS[kind].key)}::text`
    const goes = ledger.isCutOver ? sql`false` : isUnused
    const { rows } = await sql<{ id: number; key: string; name: string; goes: boolean }>`
      select id, ${key} as key, ${sql.ref(KINDS[kind].name)} as name, ${goes} as goes
      from ${sql.table(kind)} where ${key} = any(${gone}::text[])
    `.execute(db.query)

    for (const row of rows) {
      const subject = subjectOf(kind, row.key, row.name)
      if (!row.goes) {
        staying.push(subject)
        continue
      }
      if (kind === 'servers') await releaseAddresses(db, row.id)
      if (kind === 'address_pools') {
        await db.query.deleteFrom('address_pool_nodes').where('pool_id', '=', row.id).execute()
      }
      await sql`delete from ${sql.table(kind)} where id = ${row.id}`.execute(db.query)
      report.count(kind, 'removed')
      report.changes.push({ subject, change: 'It is removed, as in Convoy.' })
    }
    await ledger.forget(
      db,
      kind,
      rows.flatMap((row) => (row.goes ? row.key : [])),
    )
  }
  return staying
}
