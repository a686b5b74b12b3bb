/** A simulated node for one test alone, which it may take offline or make fail. */

import {
  createLocation,
  createNode,
  createTemplate,
  createTemplateGroup,
  deleteNode,
  deleteServer,
  GIB,
  listAdminServers,
  listNodes,
  type Node,
} from '@berth/contracts'
import { expect } from '@playwright/test'
import type { SimulatedNode } from '../../api/src/simulator/index.ts'
import type { PeerStorage } from '../../api/src/simulator/members.ts'
import { startTestNode, type TestNode } from '../../api/src/simulator/testing/index.ts'
import type { Api } from './api.ts'
import { unique } from './factories.ts'
import { test as base } from './fixtures.ts'

interface OwnNode {
  simulator: TestNode
  /** With 8 GiB of memory and 100 GiB of disk, and no address pool. */
  node: Node
  /** For `addServer`: this node, and the first template of its group Linux. */
  placement: { node_id: number; template_uuid: string }
}

interface Fixtures {
  /** Moves the clock of this test's node on. */
  nodeClock: { skip(milliseconds: number): void; now(): number }
  /** For `test.use`: the names of further members, which make the node a cluster. */
  peers: { names: string[]; storage?: PeerStorage }
  /** Running, but unknown to the panel. A node that the test makes of it is removed afterwards. */
  simulator: TestNode
  ownNode: OwnNode
}

export const test = base.extend<Fixtures>({
  nodeClock: async ({ browserName: _ }, provide) => {
    let skipped = 0
    await provide({
      skip: (milliseconds) => (skipped += milliseconds),
      now: () => Date.now() + skipped,
    })
  },

  peers: [{ names: [] }, { option: true }],

  simulator: async ({ admin, page, nodeClock, peers }, provide) => {
    const simulator = await startTestNode({
      peers: peers.names,
      peerStorage: peers.storage,
      now: () => nodeClock.now(),
    })
    await provide(simulator)
    // An open page would ask for what is removed here.
    await page.close()
    const { data: nodes } = await admin.call(listNodes, {})
    for (const node of nodes.filter(({ port }) => port === simulator.port))
      await remove(admin, node)
    await simulator.close()
  },

  ownNode: async ({ admin, simulator }, provide) => {
    const node = await register(admin, simulator)
    const group = await admin.call(createTemplateGroup, {
      params: { node: node.id },
      body: { name: 'Linux' },
    })
    const params = { node: node.id, group: group.data.uuid }
    const uuids = []
    for (const { name, vmid } of simulator.templates) {
      uuids.push((await admin.call(createTemplate, { params, body: { name, vmid } })).data.uuid)
    }
    await provide({ simulator, node, placement: { node_id: node.id, template_uuid: uuids[0]! } })
  },
})

/** In a new location, unless one is given. */
export async function register(
  admin: Api,
  simulator: SimulatedNode,
  locationId?: number,
): Promise<Node> {
  const addLocation = () => admin.call(createLocation, { body: { short_code: unique('site') } })
  const { data } = await admin.call(createNode, {
    body: {
      name: unique('node'),
      location_id: locationId ?? (await addLocation()).data.id,
      fqdn: simulator.host,
      port: simulator.port,
      cluster: simulator.nodeName,
      token_id: simulator.tokenId,
      secret: simulator.secret,
      verify_tls: false,
      tls_fingerprint: simulator.fingerprint,
      vm_storage: simulator.vmStorage,
      backup_storage: simulator.backupStorage,
      iso_storage: simulator.isoStorage,
      network: simulator.bridge,
      memory: 8 * GIB,
      disk: 100 * GIB,
    },
  })
  return data
}

async function remove(admin: Api, node: Node): Promise<void> {
  const { data } = await admin.call(listAdminServers, { query: { 'filter[node_id]': node.id } })
  for (const { uuid } of data) {
    // Refused until a running install has ended.
    await expect(() =>
      admin.call(deleteServer, { params: { server: uuid }, body: { no_purge: true } }),
    ).toPass()
  }
  await admin.call(deleteNode, { params: { node: node.id } })
}
