/** Sizes that an admin sets during an adoption outlast the reading of the VM's own. */

import { sql } from 'kysely'
import * as v from 'valibot'
import { type Database, json } from '../../database/database.ts'
import { latestOperationsWhere, type OperationRow } from '../../jobs/operations.ts'
import type { ServerRow } from '../servers/store.ts'

export const keptSizes = v.object({
  cpu: v.optional(v.number()),
  memory: v.optional(v.number()),
  disk: v.optional(v.number()),
})
export type KeptSizes = v.InferOutput<typeof keptSizes>

/** Notes them in an adoption that runs, or that a retry may finish. Call it with the server locked. */
export async function keepSizes(db: Database, server: ServerRow, sizes: KeptSizes): Promise<void> {
  const adoption = await latestAdoption(db, server)
  if (!adoption || (adoption.finished_at !== null && server.machine === 'made')) return
  const kept = { sizes: { ...sizesIn(adoption), ...sizes } }
  await db.query
    .updateTable('operations')
    .set({ input: sql`input || ${json(kept)}` })
    .where('id', '=', adoption.id)
    .execute()
}

/** Read afresh, since a step's input is as old as its turn. Call it with the server locked. */
export async function sizesKeptFor(db: Database, server: ServerRow): Promise<KeptSizes> {
  const adoption = await latestAdoption(db, server)
  return adoption ? sizesIn(adoption) : {}
}

/** For a new adoption of this VM. An imported server's sizes are what billing has sold. */
export async function sizesToKeep(
  db: Database,
  server: ServerRow,
  vmid: number,
): Promise<KeptSizes> {
  if (server.machine === 'none') return sizesKeptFor(db, server)
  const imported = await db.query
    .selectFrom('imported_records')
    .select('key')
    .where('kind', '=', 'servers')
    .where('key', '=', String(server.id))
    .executeTakeFirst()
  const { cpu, memory, disk } = server
  return imported && vmid === server.vmid ? { cpu, memory, disk } : {}
}

const latestAdoptions = latestOperationsWhere(sql<boolean>`kind = 'adopt'`)

async function latestAdoption(db: Database, { id }: ServerRow): Promise<OperationRow | undefined> {
  return (await latestAdoptions(db, [id])).get(id)
}

function sizesIn({ input }: OperationRow): KeptSizes {
  return v.parse(v.object({ sizes: v.optional(keptSizes, {}) }), input).sizes
}
