import { id } from '@berth/contracts'
import pMap from 'p-map'
import * as v from 'valibot'
import { StartupError } from '../../startup-error.ts'
import type { ConvoyClient } from './client.ts'
import * as entities from './entities.ts'

const MOST_PASSES = 6
const ADDRESSES_A_PAGE = 5000
const IN_TURN = { concurrency: 1 }

type Row = { id: number } | { uuid: string }

/** What refers comes before what it refers to, so that an order placed meanwhile leaves no gap. */
export async function readSource(client: ConvoyClient): Promise<entities.Source> {
  const readAt = Date.now()
  const servers = await list(client, 'servers', entities.server)
  const pools = await pMap(
    await list(client, 'address-pools', entities.pool),
    async (pool) => {
      const path = `address-pools/${pool.id}`
      const rows = await list(client, `${path}/addresses`, entities.address, ADDRESSES_A_PAGE)
      const nodes = await list(client, `${path}/attached-nodes`, v.object({ id: id() }))
      const addresses = rows.map((row) => ({ ...row, pool_id: pool.id }))
      return { ...pool, addresses, node_ids: nodes.map((node) => node.id) }
    },
    IN_TURN,
  )
  const nodes = await pMap(
    await list(client, 'nodes', entities.node),
    async (node) => ({
      ...node,
      groups: await groupsOf(client, node.id),
      isos: await list(client, `nodes/${node.id}/isos`, entities.iso),
    }),
    IN_TURN,
  )
  return {
    origin: client.origin,
    readAt,
    servers: byId(servers),
    pools: byId(pools),
    addresses: byId(pools.flatMap((pool) => pool.addresses)),
    nodes: byId(nodes),
    users: byId(await list(client, 'users', entities.user)),
    locations: byId(await list(client, 'locations', entities.location)),
    coterms: byId(await list(client, 'coterms', entities.coterm)),
  }
}

/** From each group's own list, since the templates inside a group need not name their VMID. */
async function groupsOf(client: ConvoyClient, nodeId: number): Promise<entities.SourceGroup[]> {
  const path = `nodes/${nodeId}/template-groups`
  return pMap(
    await list(client, path, entities.templateGroup),
    async (group) => ({
      ...group,
      templates: await list(client, `${path}/${group.uuid}/templates`, entities.template),
    }),
    IN_TURN,
  )
}

/**
 * A row that is deleted between two pages moves another out of sight. So a list of several pages is
 * read until a pass has lost none of the rows of the pass before.
 */
async function list<Item extends Row>(
  client: ConvoyClient,
  path: string,
  item: v.GenericSchema<unknown, Item>,
  perPage = 100,
): Promise<Item[]> {
  const pagination = v.object({ total: v.number(), total_pages: v.number() })
  const page = v.object({ data: v.array(item), meta: v.optional(v.object({ pagination })) })
  let earlier: (number | string)[] | null = null

  for (let pass = 0; pass < MOST_PASSES; pass++) {
    const rows = new Map<number | string, Item>()
    let [pages, least] = [1, Infinity]
    for (let number = 1; number <= pages; number++) {
      const { data, meta } = await client.get(`${path}?per_page=${perPage}&page=${number}`, page)
      const known = rows.size
      for (const row of data) rows.set(keyOf(row), row)
      least = Math.min(least, meta?.pagination.total ?? 0)
      pages = rows.size > known ? (meta?.pagination.total_pages ?? 1) : number
      if (number === 1 && pages <= 1 && rows.size >= least) return data
    }
    if (rows.size >= least && earlier?.every((key) => rows.has(key))) return [...rows.values()]
    earlier = [...rows.keys()]
  }
  throw new StartupError(
    `Convoy's list of ${path} changed, or had rows missing, each of the ${MOST_PASSES} times that it was read. Try again when the panel is quiet.`,
  )
}

function keyOf(row: Row): number | string {
  return 'id' in row ? row.id : row.uuid
}

function byId<Item extends { id: number }>(items: Item[]): Item[] {
  return items.toSorted((a, b) => a.id - b.id)
}
