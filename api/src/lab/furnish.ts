import { addAddresses, createAddressPool, type RequestOf, setUpNodes } from '@berth/contracts'
import type { Caller } from '../harness/caller.ts'
import type { GuestImage } from './images.ts'
import type { Lab, LabNode } from './lab.ts'

type Member = RequestOf<typeof setUpNodes>['body']['members'][number]

/** Adds the nodes, the first as local and the rest over SSH, with their templates and addresses. */
export async function furnish(
  admin: Caller,
  { nodes, visitor }: Lab,
  templates: readonly GuestImage[],
): Promise<void> {
  const nodeIds: number[] = []
  for (const [index, node] of nodes.entries()) {
    const order = { location_code: 'lab', members: [memberOf(node, templates)] }
    const { host, port, hostKey, privateKey } = node.ssh
    const ssh = { fqdn: host, port, ssh_host_key: hostKey, ssh_private_key: privateKey }
    const { data } = await admin.call(setUpNodes, {
      body: { driver: 'libvirt', ...order, ...(index === 0 ? { via: 'local' as const } : ssh) },
    })
    nodeIds.push(...data.map(({ id }) => id))
  }

  const pool = await admin.call(createAddressPool, { body: { name: 'Lab', node_ids: nodeIds } })
  for (const { gateway, prefix } of [visitor.ipv4, visitor.ipv6]) {
    const ending = (number: number): string => gateway.replace(/1$/, String(number))
    await admin.call(addAddresses, {
      params: { pool: pool.data.id },
      body: {
        is_bulk_action: true,
        starting_address: ending(10),
        ending_address: ending(99),
        cidr: prefix,
        gateway,
      },
    })
  }
}

function memberOf(node: LabNode, templates: readonly GuestImage[]): Member {
  return {
    cluster: node.name,
    name: node.name,
    vm_storage: node.vmStorage,
    backup_storage: node.backupStorages[0],
    iso_storage: node.isoStorage,
    network: node.bridge,
    template_vmids: templates.map(({ vmid }) => vmid),
  }
}
