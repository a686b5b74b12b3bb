/** The fields that say how each kind of node is reached. */

import * as v from 'valibot'
import { HOSTNAME, optional, orKept, plainText, port, withDefault } from '../fields.ts'
import { hostKey, privateKey, SSH_PORT, sshUser } from '../fields/ssh-access.ts'

export const nodeHost = v.pipe(
  plainText(253),
  v.toLowerCase(),
  v.check(
    (host) => HOSTNAME.test(host) || (v.IPV6_REGEX.test(host) && !host.includes('%')),
    'Must be a host name or IP address, without https:// or a port.',
  ),
)

const DRIVERS = 'Must be one of: proxmox, libvirt.'
const VIAS = 'Must be one of: ssh, local.'

export const PROXMOX_DRIVER = orKept(v.literal('proxmox', DRIVERS))

export const SSH_ACCESS = {
  driver: v.literal('libvirt', DRIVERS),
  via: withDefault(v.literal('ssh', VIAS), 'ssh'),
  fqdn: nodeHost,
  port: withDefault(port(), SSH_PORT),
  /** Any other than root must be allowed `sudo` without a password. */
  ssh_user: withDefault(sshUser(), 'root'),
  /** The fingerprint of the one host key to accept, as `ssh-keygen -l` prints it. */
  ssh_host_key: hostKey(),
  /** A key of your own, without a passphrase. Left out, Berth uses one that it made for this address. */
  ssh_private_key: optional(privateKey()),
}

/** The panel's own machine, through the command in `BERTH_LIBVIRT_SHELL`. */
export const LOCAL_ACCESS = { driver: v.literal('libvirt', DRIVERS), via: v.literal('local', VIAS) }

/** Which of a request's three forms is meant. One that names no driver is for Proxmox. */
export function kindOfNode(input: unknown): 'Proxmox' | 'LibvirtOverSsh' | 'LocalLibvirt' {
  if (!v.is(v.object({ driver: LOCAL_ACCESS.driver }), input)) return 'Proxmox'
  return v.is(v.object(LOCAL_ACCESS), input) ? 'LocalLibvirt' : 'LibvirtOverSsh'
}
