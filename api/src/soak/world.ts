/** The installation under test: its processes, its simulated nodes and its customers. */

import { randomBytes } from 'node:crypto'
import { join } from 'node:path'
import {
  addAddresses,
  createAddressPool,
  createLocation,
  createNode,
  createTemplate,
  createTemplateGroup,
  createUser,
} from '@berth/contracts'
import type { OnStop } from '../processes/parts.ts'
import { type SimulatedNode, startSimulatedNode } from '../simulator/index.ts'
import { BACKUP_SERVER } from '../simulator/inventory.ts'
import { fieldsToAdd } from '../simulator/node-fields.ts'
import { Caller } from '../harness/caller.ts'
import { Records } from './records.ts'
import { Service } from '../harness/service.ts'
import type { Tally } from '../harness/tally.ts'

const OWNERS = 4
const ADMIN = { email: 'admin@example.com', password: 'the admin of the soak' }
/** A clone takes 0.2 s: long enough for a fault to fall inside it. */
const PACE = 0.05

/** A PostgreSQL server that is the soak's alone. */
export interface OwnPostgres {
  url: string
  start(): Promise<void>
  stop(mode: 'fast' | 'immediate'): Promise<void>
}

export interface Site {
  id: number
  templateUuid: string
  simulated: SimulatedNode
  /** The member that stands for its cluster, and knows all of its VMs and tasks. */
  cluster: SimulatedNode
}

export interface Owner {
  id: number
  caller: Caller
}

export interface World {
  postgres: OwnPostgres
  apis: Service[]
  workers: Service[]
  sites: Site[]
  admin: Caller
  owners: Owner[]
  records: Records
  tally: Tally
}

/** All four processes start at once, on an empty database. */
export async function buildWorld(
  postgres: OwnPostgres,
  folder: string,
  tally: Tally,
  onStop: OnStop,
): Promise<World> {
  const env = {
    BERTH_DATABASE_URL: postgres.url,
    BERTH_DATA_DIR: join(folder, 'data'),
    BERTH_KEY: randomBytes(32).toString('base64'),
    BERTH_PORT: '0',
    BERTH_ADMIN_PASSWORD: ADMIN.password,
    BERTH_SURVEY_SECONDS: '3',
    BERTH_RATE_LIMITS: 'off',
  }
  function start(name: string, command: string[]): Service {
    const service = new Service({ name, command, env, folder, tally })
    onStop(() => service.stop('SIGKILL'))
    return service
  }
  const apis = [1, 2].map((number) => start(`api-${number}`, ['serve', '--no-worker']))
  const workers = [1, 2].map((number) => start(`worker-${number}`, ['worker']))

  const clusters: SimulatedNode[] = []
  for (const [name, peers] of Object.entries({ pair: ['second'], lone: [] })) {
    const directory = join(folder, name)
    const node = await startSimulatedNode({ directory, pace: PACE, peers, peerStorage: 'lvmthin' })
    onStop(() => node.close())
    clusters.push(node)
  }
  await Promise.all([...apis, ...workers].map((service) => service.ready()))

  const records = await Records.open(postgres.url)
  onStop(() => records.close())
  const admin = await Caller.signIn(apis, ADMIN)
  const sites = await addSites(admin, clusters)
  const owners = []
  for (let number = 1; number <= OWNERS; number++) {
    const credentials = { email: `owner-${number}@example.com`, password: 'a long password' }
    const { data } = await admin.call(createUser, { body: { name: 'Owner', ...credentials } })
    owners.push({ id: data.id, caller: await Caller.signIn(apis, credentials) })
  }
  return { postgres, apis, workers, sites, admin, owners, records, tally }
}

async function addSites(admin: Caller, clusters: SimulatedNode[]): Promise<Site[]> {
  const location = await admin.call(createLocation, { body: { short_code: 'soak' } })
  const sites = []
  for (const cluster of clusters) {
    for (const simulated of [cluster, ...cluster.peers]) {
      sites.push({ ...(await addNode(admin, simulated, location.data.id)), simulated, cluster })
    }
  }
  const node_ids = sites.map(({ id }) => id)
  const pool = await admin.call(createAddressPool, { body: { name: 'Soak', node_ids } })
  await admin.call(addAddresses, {
    params: { pool: pool.data.id },
    body: {
      is_bulk_action: true,
      starting_address: '192.0.2.10',
      ending_address: '192.0.2.250',
      cidr: 24,
      gateway: '192.0.2.1',
    },
  })
  return sites
}

async function addNode(
  admin: Caller,
  simulated: SimulatedNode,
  location_id: number,
): Promise<Pick<Site, 'id' | 'templateUuid'>> {
  const { data: node } = await admin.call(createNode, {
    body: {
      ...fieldsToAdd(simulated),
      location_id,
      name: `${simulated.nodeName}-${simulated.port}`,
      backup_storage: BACKUP_SERVER.storage,
    },
  })
  const params = { node: node.id }
  const group = await admin.call(createTemplateGroup, { params, body: { name: 'Debian' } })
  const template = await admin.call(createTemplate, {
    params: { ...params, group: group.data.uuid },
    body: { name: 'Debian', vmid: simulated.templates[0]?.vmid ?? 0 },
  })
  return { id: node.id, templateUuid: template.data.uuid }
}
