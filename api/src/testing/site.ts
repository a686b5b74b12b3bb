import { randomUUID } from 'node:crypto'
import { GIB } from '@berth/contracts'
import { expect, vi } from 'vitest'
import type { Panel } from '../panel.ts'
import type { SimulatedNode } from '../simulator/index.ts'
import { fieldsToAdd } from '../simulator/node-fields.ts'
import type { TestNode } from '../simulator/testing/index.ts'
import { type Client, signIn } from './client.ts'
import { operationEnded, PATIENCE } from './in-process.ts'

export const SERVER_PASSWORD = 'Blue7~river `x'

export function unique(prefix: string) {
  return `${prefix}-${randomUUID().slice(0, 8)}`
}

export async function addUser(admin: Client, fields = {}) {
  const credentials = { email: `${unique('user')}@example.com`, password: 'a long password' }
  const user = await admin.ok('POST', '/api/admin/users', {
    name: 'Customer',
    ...credentials,
    ...fields,
  })
  return { ...user, credentials, client: await signIn(admin.origin, credentials) }
}

export function nodeFields(node: SimulatedNode, locationId: number) {
  return {
    ...fieldsToAdd(node),
    location_id: locationId,
    name: unique('node'),
    memory: 16 * GIB,
    disk: 400 * GIB,
  }
}

/** Adds a simulated node through the API, with a template, five IPv4 addresses and a customer. */
export async function addSite<Node extends SimulatedNode>(admin: Client, simulated: Node) {
  const location = await admin.ok('POST', '/api/admin/locations', { short_code: unique('loc') })
  const fields = nodeFields(simulated, location.id)
  const node = await admin.ok('POST', '/api/admin/nodes', fields)
  const nodePath = `/api/admin/nodes/${node.id}`
  const group = await admin.ok('POST', `${nodePath}/template-groups`, { name: 'Debian' })
  const groupPath = `${nodePath}/template-groups/${group.uuid}`
  const template = await admin.ok('POST', `${groupPath}/templates`, {
    name: 'Debian 13',
    vmid: simulated.templates[0]?.vmid,
    login_user: 'debian',
  })
  const pool = await admin.ok('POST', '/api/admin/address-pools', {
    name: unique('pool'),
    node_ids: [node.id],
  })
  const poolPath = `/api/admin/address-pools/${pool.id}`
  await admin.ok('POST', `${poolPath}/addresses`, {
    is_bulk_action: true,
    starting_address: '192.0.2.10',
    ending_address: '192.0.2.14',
    cidr: 24,
    gateway: '192.0.2.1',
  })
  const owner = await addUser(admin)

  function order({ limits = {}, ...rest } = {}) {
    return {
      name: 'web-1',
      hostname: 'web-1.example.com',
      user_id: owner.id,
      node_id: node.id,
      template_uuid: template.uuid,
      account_password: SERVER_PASSWORD,
      limits: { cpu: 2, memory: GIB, disk: 20 * GIB, ipv4_count: 1, ...limits },
      ...rest,
    }
  }
  const create = (changes = {}) => admin.ok('POST', '/api/admin/servers', order(changes))

  return {
    simulated,
    fields,
    location,
    node,
    nodePath,
    group,
    groupPath,
    template,
    pool,
    poolPath,
    owner,
    order,
    create,
    async install(changes = {}) {
      const server = await settled(admin, await create(changes))
      expect(server.operation, server.operation.detail).toMatchObject({ state: 'succeeded' })
      return server
    },
    async freeAddresses() {
      const rows: { address: string }[] = await admin.get(
        `${poolPath}/addresses?filter[state]=free`,
      )
      return rows.map((row) => row.address)
    },
    health: (state: string) =>
      expect.poll(async () => (await admin.get(nodePath)).health.state).toBe(state),
  }
}

/** The server, once its latest operation has ended. */
export async function settled(admin: Client, { uuid }: { uuid: string }) {
  const read = () => admin.get(`/api/admin/servers/${uuid}`)
  await operationEnded(admin, uuid)
  const ended = await vi.waitFor(async () => {
    const server = await read()
    expect(server.operation.finished_at).not.toBeNull()
    return server
  }, PATIENCE)
  // A reply takes several queries, so its status may be from just before the operation ended.
  return ended.status === null ? ended : read()
}

export async function gone(admin: Client, { uuid }: { uuid: string }) {
  await operationEnded(admin, uuid)
  await expect
    .poll(async () => (await admin.send('GET', `/api/admin/servers/${uuid}`)).status)
    .toBe(404)
}

/** The server, once all that was recorded for it has reached its VM. */
export async function applied(admin: Client, { uuid }: { uuid: string }) {
  const read = () => admin.get(`/api/admin/servers/${uuid}`)
  await expect.poll(async () => (await read()).pending_changes).toBeNull()
  return read()
}

export type Site = Awaited<ReturnType<typeof addSite<TestNode>>>

/** The fixtures that a feature's own helpers work with. */
export interface Scene {
  panel: Panel
  admin: Client
  site: Site
}

export const ipv4Of = (server) => server.limits.addresses.ipv4.map(({ address }) => address)
