/** Names in the node's VM storage, for what has no file of its own to go by. */

import type { Domain } from '../domains.ts'
import type { Host } from '../host.ts'
import { poolFolder } from '../pools.ts'
import { nameFor } from '../vmids.ts'

export async function newFileFor(host: Host, domain: Domain, name: string): Promise<string> {
  return `${await stemOf(host, domain)}-${name}.qcow2`
}

export async function newSeedFile(host: Host, domain: Domain): Promise<string> {
  return `${await stemOf(host, domain)}-seed.iso`
}

async function stemOf(host: Host, { vmid }: Domain): Promise<string> {
  return `${await poolFolder(host, host.connection.vmStorage)}/${nameFor(vmid)}`
}
