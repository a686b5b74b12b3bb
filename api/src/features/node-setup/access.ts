import {
  type discoverNodes,
  type NodeAddress,
  type NodeToken,
  type Parsed,
  REQUIRED,
} from '@berth/contracts'
import type { FoundCluster } from '../../drivers/discovery.ts'
import { hasFault } from '../../drivers/driver.ts'
import { invalid } from '../../http/refusals.ts'
import type { Services } from '../../services.ts'
import { libvirtAccess } from '../nodes/access.ts'
import {
  type LibvirtAccess,
  type NodeAccess,
  type ProxmoxAccess,
  settingsOf,
} from '../nodes/settings.ts'
import { findNode } from '../nodes/store.ts'
import { withTrialDriver } from '../nodes/trial.ts'

export type AccessFields = Parsed<typeof discoverNodes, 'body'>

/** Where a node is called, and the one certificate to accept there, or null for any trusted one. */
export interface Reach extends NodeAddress {
  fingerprint: string | null
}

export interface ClusterAccess {
  driver: 'proxmox'
  entry: Reach
  token: NodeToken
}

export type Access = ClusterAccess | LibvirtAccess

/** A stored token is used only with its node's stored address and certificate. */
export async function accessOf(services: Services, fields: AccessFields): Promise<Access> {
  if (fields.driver === 'libvirt') return libvirtAccess(services, fields, null)
  const { node_id, address, token, tls_fingerprint } = fields
  if (node_id === null) {
    if (address === null) throw invalid('address', REQUIRED)
    if (token === null) throw invalid('token', REQUIRED)
    return { driver: 'proxmox', entry: { ...address, fingerprint: tls_fingerprint }, token }
  }
  if (address || token) throw invalid('node_id', 'Give either a node, or an address and a token.')
  const node = await findNode(services.db, node_id)
  if (!node) throw invalid('node_id', 'There is no such node.')
  const saved = settingsOf(services.installation.vault, node)
  if (saved.driver === 'libvirt') throw invalid('node_id', 'A libvirt node has no other members.')
  return {
    driver: 'proxmox',
    entry: { host: saved.fqdn, port: saved.port, fingerprint: saved.tls_fingerprint },
    token: { id: saved.token_id, secret: saved.secret },
  }
}

export function memberAccess({ token }: ClusterAccess, name: string, reach: Reach): ProxmoxAccess {
  return {
    cluster: name,
    fqdn: reach.host,
    port: reach.port,
    verify_tls: reach.fingerprint === null,
    tls_fingerprint: reach.fingerprint,
    token_id: token.id,
    secret: token.secret,
  }
}

export async function readCluster({ drivers }: Services, access: Access): Promise<FoundCluster> {
  const isCluster = access.driver === 'proxmox'
  const entry: NodeAccess = isCluster ? memberAccess(access, '', access.entry) : access
  const unchosen = { vm_storage: '', backup_storage: null, iso_storage: null, network: '' }
  try {
    return await withTrialDriver({ ...entry, ...unchosen }, drivers.options, (driver) =>
      driver.discovery.cluster(),
    )
  } catch (error) {
    if (hasFault(error, 'denied')) throw invalid(isCluster ? 'token' : 'ssh_user', error.message)
    if (hasFault(error, 'certificate')) {
      throw invalid(isCluster ? 'address' : 'ssh_host_key', error.message)
    }
    throw error
  }
}
