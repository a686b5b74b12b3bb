import { isDeepStrictEqual } from 'node:util'
import { sql } from 'kysely'
import * as v from 'valibot'
import { subjectOf } from '../kinds.ts'
import { merge } from '../merge.ts'
import type { Run } from '../run.ts'
import { fitName, LONGEST_TEXT } from './names.ts'

const remembered = v.optional(v.object({ node_ids: v.array(v.number()) }), { node_ids: [] })

export async function importPools(run: Run): Promise<void> {
  const wanted = run.source.pools.map(({ id, ...pool }) => {
    const { name, notes } = fitName(pool.name, LONGEST_TEXT)
    return { key: id, values: { name }, notes }
  })
  await merge(run, 'address_pools', wanted)
  await attachNodes(run)
}

/** Berth also needs a pool attached to the node of each server that has one of its addresses. */
async function attachNodes({ db, ledger, report, source }: Run): Promise<void> {
  const nodes = new Set(
    (await db.query.selectFrom('nodes').select('id').execute()).map(({ id }) => id),
  )
  const nodeOf = new Map(source.servers.map(({ id, node_id }) => [id, node_id]))
  for (const { id, name, node_ids: attached } of source.pools) {
    if (ledger.wasDeletedInBerth('address_pools', id)) continue
    const inUse = source.addresses.flatMap(({ pool_id, server_id }) =>
      pool_id === id ? (nodeOf.get(server_id ?? 0) ?? []) : [],
    )
    const node_ids = [...new Set([...attached, ...inUse])]
      .filter((node) => nodes.has(node))
      .sort((a, b) => a - b)
    const before = v.parse(remembered, ledger.recall('pool_nodes', id)).node_ids
    if (isDeepStrictEqual(node_ids, before)) continue
    ledger.remember('pool_nodes', id, { node_ids })

    const added = node_ids.filter((node) => !before.includes(node))
    for (const node of added.filter((each) => !attached.includes(each))) {
      const note = `It is now attached to node ${node}, where a server has one of its addresses.`
      report.note(subjectOf('address_pools', id, name), note)
    }
    await sql`
      insert into address_pool_nodes select ${id}, unnest(${added}::int[]) on conflict do nothing
    `.execute(db.query)
    const dropped = ledger.isCutOver ? [] : before.filter((node) => !node_ids.includes(node))
    await sql`
      delete from address_pool_nodes as link
      where pool_id = ${id} and node_id = any(${dropped}::int[])
        and not exists (
          select from addresses join servers on servers.id = server_id
          where pool_id = ${id} and link.node_id in (servers.node_id, moving_to))
    `.execute(db.query)
  }
}
