/** How a node is reached, saved or not, and the one place that turns this into a row or a driver. */

import { SSH_PORT } from '@berth/contracts'
import { type Driver, DriverError } from '../../drivers/driver.ts'
import { createLibvirtDriver, publicKeyOf } from '../../drivers/libvirt/index.ts'
import { createProxmoxDriver } from '../../drivers/proxmox/index.ts'
import type { Vault } from '../../installation/vault.ts'
import type { NodeRow } from './store.ts'

export const NO_LOCAL_SHELL =
  'Local nodes are turned off. To allow one, set BERTH_LIBVIRT_SHELL where the panel runs.'

export interface Address {
  fqdn: string
  port: number
}

export interface Places {
  vm_storage: string
  backup_storage: string | null
  iso_storage: string | null
  network: string
}

export interface ProxmoxAccess extends Address {
  driver?: 'proxmox'
  cluster: string
  token_id: string
  secret: string
  verify_tls: boolean
  tls_fingerprint: string | null
}

export interface SshAccess extends Address {
  driver: 'libvirt'
  via: 'ssh'
  ssh_user: string
  ssh_host_key: string
  ssh_private_key: string
}

export type LibvirtAccess = SshAccess | { driver: 'libvirt'; via: 'local' }
export type NodeAccess = ProxmoxAccess | LibvirtAccess
export type ProxmoxSettings = ProxmoxAccess & Places
export type NodeSettings = NodeAccess & Places

export interface DriverOptions {
  deadlineMs: number
  /** `BERTH_LIBVIRT_SHELL`. */
  libvirtShell?: string | null
}

/** What is stored as a local node's address, so that the same machine is not also added over SSH. */
const LOCALHOST: Address = { fqdn: 'localhost', port: SSH_PORT }

/** What stands for a libvirt node's name in a cluster, since it is in none. */
const LONE_NAME = 'libvirt'

export function addressOf(access: NodeAccess): Address {
  return 'fqdn' in access ? { fqdn: access.fqdn, port: access.port } : LOCALHOST
}

export function sameAddress(a: Address, b: Address): boolean {
  return a.fqdn === b.fqdn && a.port === b.port
}

export function openDriver(
  settings: NodeSettings,
  { deadlineMs, libvirtShell }: DriverOptions,
): Driver {
  const common = {
    vmStorage: settings.vm_storage,
    backupStorage: settings.backup_storage,
    isoStorage: settings.iso_storage,
    bridge: settings.network,
    deadlineMs,
  }
  if (settings.driver !== 'libvirt') {
    const { fqdn: host, port, cluster: nodeName, token_id: tokenId, secret } = settings
    const fingerprint = settings.verify_tls ? null : settings.tls_fingerprint
    return createProxmoxDriver({ ...common, host, port, nodeName, tokenId, secret, fingerprint })
  }
  const libvirt = { ...common, nodeName: LONE_NAME }
  if (settings.via === 'local') {
    if (!libvirtShell) throw new DriverError('unreachable', NO_LOCAL_SHELL)
    return createLibvirtDriver({ ...libvirt, access: { via: 'local', shell: libvirtShell } })
  }
  const { fqdn: host, port, ssh_user: user, ssh_host_key: hostKey } = settings
  return createLibvirtDriver({
    ...libvirt,
    access: { via: 'ssh', host, port, user, hostKey, privateKey: settings.ssh_private_key },
  })
}

/** Opens a driver for one piece of work. The panel's own are kept open, by `NodeDrivers`. */
export async function withDriver<T>(
  settings: NodeSettings,
  options: DriverOptions,
  work: (driver: Driver) => Promise<T>,
): Promise<T> {
  const driver = openDriver(settings, options)
  return work(driver).finally(() => driver.close())
}

/** The constraint `nodes_access` sees to it that no column which is read here is null. */
export function settingsOf(vault: Vault, node: NodeRow): NodeSettings {
  const { fqdn, port, vm_storage, backup_storage, iso_storage, network } = node
  const places = { vm_storage, backup_storage, iso_storage, network }
  if (node.sealed_secret === null) return { ...places, driver: 'libvirt', via: 'local' }
  const secret = vault.open(node.sealed_secret)
  if (node.driver === 'proxmox') {
    const { name_in_cluster: cluster, verify_tls, tls_fingerprint } = node
    const token = { token_id: node.token_id ?? '', secret }
    return { ...places, fqdn, port, cluster, ...token, verify_tls, tls_fingerprint }
  }
  return {
    ...places,
    driver: 'libvirt',
    via: 'ssh',
    fqdn,
    port,
    ssh_user: node.ssh_user ?? '',
    ssh_host_key: node.ssh_host_key ?? '',
    ssh_private_key: secret,
  }
}

type AccessColumns = Pick<
  NodeRow,
  | keyof Address
  | 'driver'
  | 'via'
  | 'name_in_cluster'
  | 'token_id'
  | 'sealed_secret'
  | 'verify_tls'
  | 'tls_fingerprint'
  | `ssh_${'user' | 'host_key' | 'public_key'}`
>

export function columnsOf(vault: Vault, access: NodeAccess): AccessColumns {
  const blank = {
    ...addressOf(access),
    via: null,
    token_id: null,
    sealed_secret: null,
    verify_tls: false,
    tls_fingerprint: null,
    ssh_user: null,
    ssh_host_key: null,
    ssh_public_key: null,
  }
  if (access.driver !== 'libvirt') {
    const { cluster: name_in_cluster, token_id, verify_tls, tls_fingerprint } = access
    const token = { token_id, sealed_secret: vault.seal(access.secret) }
    return { ...blank, driver: 'proxmox', name_in_cluster, ...token, verify_tls, tls_fingerprint }
  }
  const { driver, via } = access
  const libvirt = { ...blank, driver, via, name_in_cluster: LONE_NAME }
  if (access.via === 'local') return libvirt
  return {
    ...libvirt,
    ssh_user: access.ssh_user,
    ssh_host_key: access.ssh_host_key,
    ssh_public_key: publicKeyOf(access.ssh_private_key),
    sealed_secret: vault.seal(access.ssh_private_key),
  }
}
