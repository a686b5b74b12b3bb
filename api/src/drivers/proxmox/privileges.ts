import type { Client } from './client.ts'
import { Permissions } from './replies.ts'
import { machinePrivileges, ROLE } from './role.ts'

/** For each thing that the driver touches, a sentence about what the token lacks there. */
export type PrivilegeProblems = Record<'machines' | 'node' | 'storage' | 'bridge', string | null>

export async function privilegeProblems(
  client: Client,
  majorVersion: number,
): Promise<PrivilegeProblems> {
  const { nodeName, vmStorage, bridge } = client.connection
  const [machines, node, storage, network] = await Promise.all([
    problemAt(client, '/vms', machinePrivileges(majorVersion)),
    problemAt(client, `/nodes/${nodeName}`, ROLE.node),
    problemAt(client, `/storage/${vmStorage}`, ROLE.storage),
    problemAt(client, `/sdn/zones/localnetwork/${bridge}`, ROLE.bridge),
  ])
  return { machines, node, storage, bridge: network }
}

export async function lackingAt(client: Client, path: string, needed: string[]): Promise<string[]> {
  const permissions = await client.request('GET', '/access/permissions', Permissions, { path })
  const held = permissions[path] ?? {}
  // A privilege on /vms reaches the VMs only if it propagates.
  return needed.filter((name) => (path === '/vms' ? !held[name] : !(name in held)))
}

export async function problemAt(
  client: Client,
  path: string,
  needed: string[],
): Promise<string | null> {
  const lacking = await lackingAt(client, path, needed)
  if (lacking.length === 0) return null
  return `The token lacks ${lacking.join(', ')} on ${path}. Grant a role with ${lacking.length === 1 ? 'that privilege' : 'those privileges'} there, with Propagate on, to both the token and its user.`
}
