import { randomUUID } from 'node:crypto'
import {
  type AdminServer,
  createServer,
  createUser,
  getAdminServer,
  GIB,
  listNodes,
  listTemplateGroups,
  type RequestOf,
  type User,
} from '@berth/contracts'
import { expect } from '@playwright/test'
import type { Api, Credentials } from './api.ts'

type UserFields = Partial<RequestOf<typeof createUser>['body']>
type ServerFields = Partial<
  Extract<RequestOf<typeof createServer>['body'], { template_uuid: string }>
>

/** Limits of which several fit on a test's own node. */
export const SMALL = { cpu: 1, memory: GIB, disk: 10 * GIB }

/** Specs share a panel, so what they create needs a name of its own. */
export function unique(prefix: string): string {
  return `${prefix}-${randomUUID().slice(0, 8)}`
}

export async function addUser(admin: Api, fields: UserFields = {}): Promise<User & Credentials> {
  const name = unique('customer')
  const body = { name, email: `${name}@example.com`, password: unique('password'), ...fields }
  const { data } = await admin.call(createUser, { body })
  return { ...data, password: body.password }
}

/** Starts an install on the demo's node, from its first template, with one IPv4 address. */
export async function addServer(
  admin: Api,
  owner: { id: number },
  fields: ServerFields = {},
): Promise<AdminServer> {
  const nodes = await admin.call(listNodes, {})
  const node = Math.min(...nodes.data.map(({ id }) => id))
  const groups = await admin.call(listTemplateGroups, { params: { node } })
  const name = unique('web')
  const { data } = await admin.call(createServer, {
    body: {
      name,
      hostname: `${name}.example.com`,
      user_id: owner.id,
      node_id: node,
      limits: { cpu: 2, memory: 2 * GIB, disk: 20 * GIB, ipv4_count: 1 },
      template_uuid: groups.data[0]?.templates.data[0]?.uuid ?? '',
      account_password: unique('password'),
      ...fields,
    },
  })
  return data
}

export async function waitUntilInstalled(
  admin: Api,
  { uuid }: { uuid: string },
): Promise<AdminServer> {
  const read = async () => (await admin.call(getAdminServer, { params: { server: uuid } })).data
  await expect
    .poll(async () => (await read()).status, { timeout: 60_000, intervals: [250] })
    .not.toBe('installing')
  const server = await read()
  expect(server.status, server.operation?.detail ?? undefined).toBeNull()
  return server
}

export async function addInstalledServer(
  admin: Api,
  owner: { id: number },
  fields?: ServerFields,
): Promise<AdminServer> {
  return waitUntilInstalled(admin, await addServer(admin, owner, fields))
}
