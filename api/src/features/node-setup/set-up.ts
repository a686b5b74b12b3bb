import { type Node, type Parsed, REQUIRED, type setUpNodes } from '@berth/contracts'
import { sql } from 'kysely'
import type { Database } from '../../database/database.ts'
import { isBlocked } from '../../drivers/discovery.ts'
import { conflict, invalid } from '../../http/refusals.ts'
import type { Services } from '../../services.ts'
import type { Author } from '../activity/store.ts'
import { addLocation } from '../locations/rules.ts'
import { lockClusters, placeInCluster } from '../nodes/clusters.ts'
import { addNode } from '../nodes/rules.ts'
import { nodeById, nodeRow } from '../nodes/store.ts'
import { addInGroups } from '../templates/in-groups.ts'
import { accessOf } from './access.ts'
import { explore } from './discover.ts'
import { type Plan, planMember } from './plan.ts'

/** Looks at the cluster once more, so that nothing is stored on the browser's word. */
export async function setUp(
  services: Services,
  author: Author,
  order: Parsed<typeof setUpNodes, 'body'>,
): Promise<Node[]> {
  const { db } = services
  const location = order.location_id ?? order.location_code
  if (location === null) throw invalid('location_id', REQUIRED)
  if (new Set(order.members.map(({ cluster }) => cluster)).size < order.members.length) {
    throw invalid('members', 'Each node may be listed only once.')
  }
  const access = await accessOf(services, order)
  const { cluster, candidates } = await explore(services, access)
  if (isBlocked(cluster.findings)) {
    throw conflict(
      'not_ready',
      'Something stands in the way of every node. Check again to see what.',
    )
  }
  const plans = await Promise.all(
    order.members.map((choice, index) => planMember(candidates, choice, `members.${index}`)),
  )

  return db.transaction(async () => {
    await lockClusters(db)
    const locationId =
      typeof location === 'number' ? location : await locationWith(db, author, location)
    const names = cluster.members.map(({ name }) => name)
    const nodes: Node[] = []
    for (const plan of plans) {
      const id = await addMember(services, author, plan, locationId)
      await db.query
        .updateTable('nodes')
        .set({ simulated: cluster.simulated })
        .where('id', '=', id)
        .execute()
      await placeInCluster(db, await nodeRow(db, id), cluster.identity, names)
      await addInGroups(db, author, id, plan.templates)
      nodes.push(await nodeById(db, id))
    }
    return nodes
  })
}

async function locationWith(db: Database, author: Author, code: string): Promise<number> {
  const known = await db.query
    .selectFrom('locations')
    .select('id')
    .where(sql<boolean>`lower(short_code) = lower(${code})`)
    .executeTakeFirst()
  return (known ?? (await addLocation(db, author, { short_code: code }))).id
}

async function addMember(
  services: Services,
  author: Author,
  { choice, access, memory, disk }: Plan,
  locationId: number,
): Promise<number> {
  const { address: _, template_vmids: __, ...settings } = choice
  const node = await addNode(services, author, {
    ...settings,
    location_id: locationId,
    ...access,
    memory,
    memory_overallocate: 0,
    disk,
    disk_overallocate: 0,
  })
  return node.id
}
