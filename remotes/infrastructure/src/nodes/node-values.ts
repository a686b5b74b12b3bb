import {
  type Node,
  PROXMOX_PORT,
  type RequestOf,
  SSH_PORT,
  type updateNode,
} from '@berth/contracts'
import type { Draft, FormModel } from '@berth/ui'
import type { NodeKind } from './kind.tsx'

export type NodeChange = RequestOf<typeof updateNode>['body']
type Proxmox = Extract<NodeChange, { cluster: string }>
type Ssh = Extract<NodeChange, { driver: 'libvirt'; fqdn: string }>

/** The fields of every kind of node at once. The schema holds them to one kind. */
export type NodeValues = Partial<Omit<Proxmox & Omit<Ssh, 'driver'>, 'driver' | 'via'>> & {
  driver?: NodeChange['driver']
  via?: Ssh['via'] | 'local'
}
export type NodeForm = FormModel<NodeValues>

const BLANK = {
  name: '',
  fqdn: '',
  memory: null,
  memory_overallocate: 0,
  disk: null,
  disk_overallocate: 0,
}

const NEW_SSH = {
  fqdn: '',
  port: SSH_PORT,
  ssh_user: 'root',
  ssh_host_key: '',
  ssh_private_key: '',
  keep_ssh_key: false,
}

/** The names are those of a fresh install. */
export const NEW_NODE: Record<NodeKind, Draft<NodeValues>> = {
  proxmox: {
    ...BLANK,
    port: PROXMOX_PORT,
    cluster: '',
    token_id: '',
    secret: '',
    verify_tls: true,
    tls_fingerprint: '',
    vm_storage: 'local-lvm',
    backup_storage: 'local',
    iso_storage: 'local',
    network: 'vmbr0',
  },
  libvirt: {
    ...BLANK,
    ...NEW_SSH,
    driver: 'libvirt',
    via: 'ssh',
    vm_storage: 'default',
    backup_storage: 'default',
    iso_storage: 'default',
    network: 'br0',
  },
}

export function valuesOf(node: Node): NodeValues {
  const { fqdn, port } = node
  const common = {
    name: node.name,
    location_id: node.location_id,
    vm_storage: node.vm_storage,
    backup_storage: node.backup_storage,
    iso_storage: node.iso_storage,
    network: node.network,
    coterm_id: node.coterm_id,
    memory: node.memory,
    memory_overallocate: node.memory_overallocate,
    disk: node.disk,
    disk_overallocate: node.disk_overallocate,
  }
  if (node.driver !== 'libvirt') {
    const { cluster, token_id, verify_tls } = node
    const tls_fingerprint = node.tls_fingerprint ?? ''
    return { ...common, fqdn, port, cluster, token_id, secret: '', verify_tls, tls_fingerprint }
  }
  const libvirt = { ...common, ...NEW_SSH, driver: 'libvirt' as const }
  if (node.via === 'local') return { ...libvirt, via: 'local' }
  const { ssh_user, ssh_host_key } = node
  return { ...libvirt, via: 'ssh', fqdn, port, ssh_user, ssh_host_key }
}
