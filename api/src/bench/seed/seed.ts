import { sql } from 'kysely'
import { foldRowCounts } from '../../database/row-counts.ts'
import { addDemoNode, addDemoPlans } from '../../features/demo/demo.ts'
import { addPool } from '../../features/ipam/pool-rules.ts'
import { addLocation } from '../../features/locations/rules.ts'
import { setUpEmptyDatabase } from '../../processes/first-start.ts'
import type { Services } from '../../services.ts'
import type { SimulatedNode } from '../../simulator/index.ts'
import { inBulk } from './in-bulk.ts'
import { insertPast } from './past.ts'
import { ADMIN, NODES_PER_LOCATION } from './population.ts'
import { insertCustomers, insertServers } from './records.ts'

/** Fills an empty database with the records of these nodes, and of the VMs that they hold. */
export async function seed(services: Services, nodes: SimulatedNode[]): Promise<void> {
  const { db } = services
  await db.transaction(async () => {
    await sql`set local work_mem = '256MB'`.execute(db.query)
    await sql`set local maintenance_work_mem = '256MB'`.execute(db.query)
    await setUpEmptyDatabase(services, ADMIN, null)
    await addDemoPlans(db)
    await insertCustomers(db, nodes.length)
    for (const [index, node] of nodes.entries()) {
      const location_id = Math.floor(index / NODES_PER_LOCATION) + 1
      if (index % NODES_PER_LOCATION === 0) {
        await addLocation(db, null, { short_code: `site-${location_id}`, description: null })
      }
      const name = `node-${String(index + 1).padStart(3, '0')}`
      const settings = { name, location_id, backup_storage: node.backupStorage }
      const id = await addDemoNode(services, node, settings)
      await addPool(db, null, { name: `Pool of ${name}`, node_ids: [id] })
    }
    await inBulk(db, ['addresses', 'activity', 'operations', 'webhook_deliveries'], async () => {
      for (const index of nodes.keys()) await insertServers(db, index)
      await sql`analyze servers, users`.execute(db.query)
      await insertPast(db, await addDisabledWebhook(services))
    })
  })
  // As housekeeping and autovacuum would have, long since.
  await foldRowCounts(db)
  await sql`vacuum analyze`.execute(db.query)
}

async function addDisabledWebhook({ db, installation }: Services): Promise<number> {
  const sealed_secret = installation.vault.seal('whsec_YmVuY2htYXJr')
  const { id } = await db.query
    .insertInto('webhooks')
    .values({ url: 'http://127.0.0.1:9/', sealed_secret, state: 'disabled' })
    .returning('id')
    .executeTakeFirstOrThrow()
  return id
}
