import type { Node, RequestOf, updateNode } from '@berth/contracts'
import type { Draft, FormModel } from '@berth/ui'

export type NodeValues = RequestOf<typeof updateNode>['body']
export type NodeForm = FormModel<NodeValues>

/** The names are those of a fresh Proxmox VE install. */
export const NEW_NODE: Draft<NodeValues> = {
  name: '',
  fqdn: '',
  port: 8006,
  cluster: '',
  token_id: '',
  secret: '',
  verify_tls: true,
  tls_fingerprint: '',
  vm_storage: 'local-lvm',
  backup_storage: 'local',
  iso_storage: 'local',
  network: 'vmbr0',
  memory: null,
  memory_overallocate: 0,
  disk: null,
  disk_overallocate: 0,
}

export function valuesOf(node: Node): NodeValues {
  return {
    name: node.name,
    location_id: node.location_id,
    fqdn: node.fqdn,
    port: node.port,
    cluster: node.cluster,
    token_id: node.token_id,
    verify_tls: node.verify_tls,
    vm_storage: node.vm_storage,
    backup_storage: node.backup_storage,
    iso_storage: node.iso_storage,
    network: node.network,
    coterm_id: node.coterm_id,
    memory: node.memory,
    memory_overallocate: node.memory_overallocate,
    disk: node.disk,
    disk_overallocate: node.disk_overallocate,
    tls_fingerprint: node.tls_fingerprint ?? '',
    secret: '',
  }
}
