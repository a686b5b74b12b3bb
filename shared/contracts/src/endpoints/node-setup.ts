import * as v from 'valibot'
import { endpoint } from '../endpoint.ts'
import { all, one } from '../envelope.ts'
import { id, oneFormOf, optional, text, vmid } from '../fields.ts'
import { message } from '../messages.ts'
import { fingerprint, nodeAddress, nodeToken } from '../fields/node-access.ts'
import { kindOfNode, LOCAL_ACCESS, PROXMOX_DRIVER, SSH_ACCESS } from './node-kinds.ts'
import { nodeSchema } from './node.ts'
import { OS_FAMILIES } from './templates.ts'

export const MOST_MEMBERS = 64
export const MOST_TEMPLATES = 100

const finding = v.object({
  code: v.picklist([
    'version_too_old',
    'no_privileges',
    'privileges',
    'path_privileges',
    'iso_privileges',
    'move_privileges',
    'firewall_off',
    'no_quorum',
    'serial_console',
    'offline',
    'forwarded',
    'no_vm_storage',
    'no_backup_storage',
    'no_iso_storage',
    'no_bridge',
    'no_template',
    'no_boot_disk',
    'no_cloud_init',
    'own_snippets',
    'protected',
    'not_root',
    'architecture',
    'no_programs',
    'no_libvirt',
    'old_libvirt',
    'no_kvm',
    'no_pool',
    'inactive_pools',
    'no_host_bridge',
    'no_image',
    'bad_image',
  ]),
  /** A blocker keeps what it was found on from being added. */
  severity: v.picklist(['blocker', 'warning', 'note']),
  /** What it is about, such as the privileges that are lacking. */
  subjects: v.array(message()),
  /** Shell commands that fix it, for root on the node. */
  command: v.nullable(v.string()),
})
export type Finding = v.InferOutput<typeof finding>

const storage = v.object({
  id: v.string(),
  type: v.string(),
  shared: v.boolean(),
  /** The node's part of it: a shared storage is divided among the cluster's members. */
  size: v.number(),
  free: v.number(),
})
export type DiscoveredStorage = v.InferOutput<typeof storage>

const template = v.object({
  vmid: v.number(),
  name: v.string(),
  group: v.string(),
  os_family: v.picklist(OS_FAMILIES),
  login_user: v.nullable(v.string()),
  disk: v.nullable(v.number()),
  has_cloud_init: v.boolean(),
  /** Why servers cannot be installed from it. */
  obstacle: v.nullable(finding),
})
export type DiscoveredTemplate = v.InferOutput<typeof template>

/** Storages and bridges come with the best choice first. */
const member = v.object({
  /** Its name inside Proxmox, or a libvirt node's host name. */
  cluster: v.string(),
  /** Set if it has been added already. */
  node_id: v.nullable(v.number()),
  address: v.string(),
  cores: v.number(),
  memory: v.number(),
  /** Its VMs, without the templates. */
  machines_count: v.number(),
  vm_storages: v.array(storage),
  backup_storages: v.array(storage),
  iso_storages: v.array(storage),
  bridges: v.array(v.string()),
  templates: v.array(template),
  findings: v.array(finding),
})
export type DiscoveredMember = v.InferOutput<typeof member>

const discovery = v.object({
  address: v.string(),
  version: v.string(),
  simulated: v.boolean(),
  /** Null for a lone node. */
  cluster_name: v.nullable(v.string()),
  /** That of a member which has been added already. */
  location: v.nullable(v.object({ id: v.number(), short_code: v.string() })),
  findings: v.array(finding),
  /** Empty while one of the findings above is a blocker. */
  members: v.array(member),
})
export type Discovery = v.InferOutput<typeof discovery>

const certificate = v.object({
  /** What was reached, as `host:port`. */
  address: v.string(),
  subject: v.string(),
  issuer: v.string(),
  expires_at: v.nullable(v.string()),
  fingerprint: v.string(),
  /** Whether a trusted authority signed it for this address. */
  trusted: v.boolean(),
})
export type NodeCertificate = v.InferOutput<typeof certificate>

/** Either an address and a token, or an added node whose own are to be used. */
const access = {
  driver: PROXMOX_DRIVER,
  address: optional(nodeAddress()),
  token: optional(nodeToken()),
  /** The one certificate to accept. Left out, it must come from a trusted authority. */
  tls_fingerprint: optional(fingerprint()),
  node_id: optional(id()),
}

export const memberChoice = v.object({
  cluster: text(63),
  name: text(),
  /** Left out, the one that was discovered. Only for Proxmox. */
  address: optional(nodeAddress()),
  vm_storage: text(),
  backup_storage: text(),
  iso_storage: text(),
  network: text(),
  template_vmids: v.optional(
    v.pipe(
      v.array(vmid(), 'Must be a list of VMIDs.'),
      v.maxLength(MOST_TEMPLATES, `Must have at most ${MOST_TEMPLATES} entries.`),
    ),
    [],
  ),
})

export const listTokenCommands = endpoint({
  id: 'admin.nodeSetup.tokenCommands',
  summary: 'The commands that make an API token, for each version of Proxmox VE',
  access: 'admin',
  method: 'GET',
  path: '/api/admin/node-setup/token-commands',
  response: all(v.object({ version: v.string(), command: v.string() })),
})

export const readNodeCertificate = endpoint({
  id: 'admin.nodeSetup.certificate',
  summary: 'Read the certificate at an address, and send nothing there',
  access: 'admin',
  method: 'POST',
  path: '/api/admin/node-setup/certificate',
  body: v.object({ address: nodeAddress() }),
  response: one(certificate),
})

const sshServer = v.object({ fqdn: SSH_ACCESS.fqdn, port: SSH_ACCESS.port })

export const readNodeHostKey = endpoint({
  id: 'admin.nodeSetup.hostKey',
  summary: "Read an SSH server's host key, without signing in",
  access: 'admin',
  method: 'POST',
  path: '/api/admin/node-setup/host-key',
  body: sshServer,
  response: one(v.object({ fingerprint: v.string() })),
})

export const prepareNodeKey = endpoint({
  id: 'admin.nodeSetup.key',
  summary:
    'The public key that Berth will sign in with at an address. It is made at the first call, and kept for a node that is added there within 30 days',
  access: 'admin',
  method: 'POST',
  path: '/api/admin/node-setup/key',
  body: sshServer,
  response: one(v.object({ public_key: v.string() })),
})

export const getLocalNodeOffer = endpoint({
  id: 'admin.nodeSetup.local',
  summary: "Whether the panel's own machine can be added as a libvirt node",
  access: 'admin',
  method: 'GET',
  path: '/api/admin/node-setup/local',
  response: one(
    v.object({
      /** Why it cannot. */
      obstacle: v.nullable(message()),
    }),
  ),
  reads: ['node'],
})

export const discoverNodes = endpoint({
  id: 'admin.nodeSetup.discover',
  summary: "Find a cluster's members or a libvirt host, with what they offer and what they lack",
  access: 'admin',
  method: 'POST',
  path: '/api/admin/node-setup/discovery',
  body: oneFormOf(
    {
      Proxmox: v.object(access),
      LibvirtOverSsh: v.object(SSH_ACCESS),
      LocalLibvirt: v.object(LOCAL_ACCESS),
    },
    kindOfNode,
  ),
  response: one(discovery),
})

const order = {
  location_id: optional(id()),
  /** In place of `location_id`. The location is created if there is none with this code. */
  location_code: optional(text(60)),
  members: v.pipe(
    v.array(memberChoice, 'Must be a list.'),
    v.minLength(1, 'Choose at least one node.'),
    v.maxLength(MOST_MEMBERS, `Must have at most ${MOST_MEMBERS} entries.`),
  ),
}

export const setUpNodes = endpoint({
  id: 'admin.nodeSetup.create',
  summary: 'Add discovered members with their templates: all of them, or none',
  access: 'admin',
  creates: true,
  method: 'POST',
  path: '/api/admin/node-setup',
  body: oneFormOf(
    {
      Proxmox: v.object({ ...access, ...order }),
      LibvirtOverSsh: v.object({ ...SSH_ACCESS, ...order }),
      LocalLibvirt: v.object({ ...LOCAL_ACCESS, ...order }),
    },
    kindOfNode,
  ),
  response: all(nodeSchema),
  changes: ['node', 'location', 'template'],
})
