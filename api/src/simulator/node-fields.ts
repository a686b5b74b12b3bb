import type { createNode, Parsed } from '@berth/contracts'
import type { SimulatedNode } from './index.ts'

type Fields = Omit<
  Extract<Parsed<typeof createNode, 'body'>, { token_id: string }>,
  'name' | 'location_id' | `${string}_overallocate`
>

/** What an admin would enter to add it to a panel, but for a name and a location. */
export function fieldsToAdd(node: SimulatedNode): Fields {
  return {
    cluster: node.nodeName,
    fqdn: node.host,
    port: node.port,
    verify_tls: false,
    tls_fingerprint: node.fingerprint,
    token_id: node.tokenId,
    secret: node.secret,
    memory: node.memoryBytes,
    disk: node.diskBytes,
    vm_storage: node.vmStorage,
    backup_storage: node.backupStorage,
    iso_storage: node.isoStorage,
    network: node.bridge,
  }
}
