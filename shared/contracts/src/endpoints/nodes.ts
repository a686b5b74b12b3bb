import * as v from 'valibot'
import { endpoint } from '../endpoint.ts'
import { listEntries, one, page } from '../envelope.ts'
import {
  choice,
  bytes,
  flag,
  id,
  identifier,
  ids,
  integer,
  oneFormOf,
  optional,
  orKept,
  orNull,
  port,
  text,
  withDefault,
} from '../fields.ts'
import { fingerprint, PROXMOX_PORT, tokenId, tokenSecret } from '../fields/node-access.ts'
import { message } from '../messages.ts'
import { hostKey, sshUser } from '../fields/ssh-access.ts'
import { kindOfNode, LOCAL_ACCESS, nodeHost, PROXMOX_DRIVER, SSH_ACCESS } from './node-kinds.ts'
import { nodeSchema } from './node.ts'
const params = v.object({ node: id() })

const storage = identifier(/^[A-Za-z][\w.-]*$/, 'Must be a storage id, such as local-lvm.')

const percent = v.pipe(
  orNull(integer(0, 10_000)),
  v.transform((extra) => extra ?? 0),
)

const proxmox = {
  driver: PROXMOX_DRIVER,
  cluster: identifier(
    /^[A-Za-z0-9]([A-Za-z0-9-]*[A-Za-z0-9])?$/,
    "Must be the node's name in Proxmox, such as pve.",
    63,
  ),
  fqdn: nodeHost,
  port: withDefault(port(), PROXMOX_PORT),
  verify_tls: withDefault(flag(), true),
  /** Left out with `verify_tls` off, the certificate first seen is pinned. */
  tls_fingerprint: optional(fingerprint()),
  vm_storage: storage,
  backup_storage: storage,
  iso_storage: storage,
  network: identifier(/^[A-Za-z][\w.-]*$/, 'Must be a bridge, such as vmbr0.', 15),
}

const sshChange = {
  ...SSH_ACCESS,
  port: orKept(port()),
  ssh_user: orKept(sshUser()),
  ssh_host_key: orKept(hostKey()),
  /** Lets the stored key be used at a new address. */
  keep_ssh_key: withDefault(flag(), false),
}

const pool = identifier(/^[^/]+$/, "Must be a storage pool's name, such as default.")

const libvirt = {
  vm_storage: pool,
  backup_storage: pool,
  iso_storage: pool,
  network: identifier(/^\w[\w.-]*$/, 'Must be a bridge, such as br0.', 15),
}

const settings = {
  location_id: id(),
  name: text(),
  memory: bytes(16),
  memory_overallocate: v.optional(percent, 0),
  disk: bytes(1),
  disk_overallocate: v.optional(percent, 0),
  /** Null for none. Left out of a change, the node keeps its own. */
  coterm_id: v.optional(orNull(id())),
}

const settingsChange = {
  ...settings,
  memory_overallocate: v.optional(percent),
  disk_overallocate: v.optional(percent),
}

export const listNodes = endpoint({
  id: 'admin.nodes.list',
  summary: 'List nodes',
  access: 'admin',
  method: 'GET',
  path: '/api/admin/nodes',
  query: v.object({
    ...listEntries('name', 'fqdn', 'servers_count', 'memory_share', 'disk_share'),
    'filter[id]': optional(
      v.pipe(
        text(2000),
        v.transform((list): (string | number)[] => list.split(',')),
        ids(100),
      ),
    ),
    'filter[name]': optional(text()),
    'filter[fqdn]': optional(text(253)),
    'filter[location_id]': optional(id()),
    'filter[cluster_id]': optional(id()),
    /** A node in maintenance is also online or offline. */
    'filter[state]': optional(choice(['online', 'offline', 'maintenance'])),
    /** Empty for nodes without a coterm. */
    'filter[coterm_id]': v.optional(orNull(id())),
  }),
  response: page(nodeSchema),
  reads: ['node', 'location', 'server'],
})

export const getNode = endpoint({
  id: 'admin.nodes.get',
  summary: 'Show a node',
  access: 'admin',
  method: 'GET',
  path: '/api/admin/nodes/:node',
  params,
  response: one(nodeSchema),
  reads: ['node', 'location', 'server'],
})

export const createNode = endpoint({
  id: 'admin.nodes.create',
  summary: 'Add a node',
  access: 'admin',
  creates: true,
  method: 'POST',
  path: '/api/admin/nodes',
  body: oneFormOf(
    {
      Proxmox: v.object({ ...settings, ...proxmox, token_id: tokenId(), secret: tokenSecret() }),
      LibvirtOverSsh: v.object({ ...settings, ...SSH_ACCESS, ...libvirt }),
      LocalLibvirt: v.object({ ...settings, ...LOCAL_ACCESS, ...libvirt }),
    },
    kindOfNode,
  ),
  response: one(nodeSchema),
  changes: ['node'],
})

export const updateNode = endpoint({
  id: 'admin.nodes.update',
  summary:
    'Change a node; a blank token id, secret or key keeps the stored one, but a new address needs the secret, or keep_ssh_key',
  access: 'admin',
  method: 'PUT',
  path: '/api/admin/nodes/:node',
  params,
  body: oneFormOf(
    {
      Proxmox: v.object({
        ...settingsChange,
        ...proxmox,
        port: orKept(port()),
        verify_tls: orKept(flag()),
        token_id: optional(tokenId()),
        secret: optional(tokenSecret()),
      }),
      LibvirtOverSsh: v.object({ ...settingsChange, ...sshChange, ...libvirt }),
      LocalLibvirt: v.object({ ...settingsChange, ...LOCAL_ACCESS, ...libvirt }),
    },
    kindOfNode,
  ),
  response: one(nodeSchema),
  changes: ['node'],
})

export const deleteNode = endpoint({
  id: 'admin.nodes.delete',
  summary: 'Remove a node that has no servers',
  access: 'admin',
  method: 'DELETE',
  path: '/api/admin/nodes/:node',
  params,
  changes: ['node', 'address-pool'],
})

const connectionTest = v.object({
  /** Whether the node answered and accepted the token or the key. */
  connected: v.boolean(),
  version: v.nullable(v.string()),
  simulated: v.boolean(),
  memory: v.nullable(v.number()),
  disk: v.nullable(v.number()),
  certificate: v.nullable(
    v.object({ fingerprint: v.string(), subject: v.string(), trusted: v.boolean() }),
  ),
  /** The fingerprint of the host key that an SSH server showed, accepted or not. */
  ssh_host_key: v.optional(v.nullable(v.string())),
  /** Empty when the node is ready for servers. */
  problems: v.array(message()),
  /** What lets servers run, but not as they should. */
  warnings: v.optional(v.array(message())),
})
export type ConnectionTest = v.InferOutput<typeof connectionTest>

const trial = {
  /** With one, a Proxmox token needs more privileges. Left out, the saved node's counts. */
  coterm_id: v.optional(orNull(id())),
  /** The saved node whose secret or keys stand in for blank ones. */
  node_id: optional(id()),
}

const libvirtTrial = {
  ...libvirt,
  ...trial,
  backup_storage: optional(pool),
  iso_storage: optional(pool),
}

export const testNodeConnection = endpoint({
  id: 'admin.nodes.test',
  summary: 'Try connection settings without saving them',
  access: 'admin',
  method: 'POST',
  path: '/api/admin/nodes/test-connection',
  body: oneFormOf(
    {
      Proxmox: v.object({
        ...proxmox,
        ...trial,
        backup_storage: optional(storage),
        iso_storage: optional(storage),
        token_id: tokenId(),
        secret: optional(tokenSecret()),
      }),
      LibvirtOverSsh: v.object({ ...sshChange, ...libvirtTrial }),
      LocalLibvirt: v.object({ ...LOCAL_ACCESS, ...libvirtTrial }),
    },
    kindOfNode,
  ),
  response: one(connectionTest),
})
