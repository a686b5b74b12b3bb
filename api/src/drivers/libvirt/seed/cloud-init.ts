/** What a guest's settings look like to cloud-init's NoCloud source. */

import { createHash } from 'node:crypto'
import * as v from 'valibot'

const Address = v.nullable(
  v.object({ address: v.string(), prefix: v.number(), gateway: v.string() }),
)

/** Kept in the seed beside what is made of it, so a later release must still read it. */
export const GuestSettings = v.object({
  serverUuid: v.string(),
  hostname: v.string(),
  /** Null for the image's own. */
  loginUser: v.nullable(v.string()),
  passwordHash: v.nullable(v.string()),
  sshKeys: v.array(v.string()),
  nameservers: v.array(v.string()),
  macAddress: v.nullable(v.string()),
  ipv4: Address,
  ipv6: Address,
})
export type GuestSettings = v.InferOutput<typeof GuestSettings>

export function cloudInitFiles(settings: GuestSettings): Record<string, string> {
  const user = `#cloud-config\n${asYaml(userData(settings))}`
  const network = asYaml(networkConfig(settings))
  // cloud-init applies most settings only to an instance that it has not seen.
  const instance = createHash('sha256').update(user).update(network).digest('hex').slice(0, 32)
  const meta = asYaml({ 'instance-id': instance, 'local-hostname': settings.hostname })
  return { 'meta-data': meta, 'user-data': user, 'network-config': network }
}

function userData(settings: GuestSettings): object {
  const { serverUuid, hostname, loginUser: name, passwordHash: password, sshKeys } = settings
  const needsPassword = sshKeys.length === 0
  const once = ['cloud-init-per', 'once', `berth-${serverUuid}`]
  return {
    hostname: hostname.split('.')[0],
    fqdn: hostname,
    manage_etc_hosts: true,
    // Small images have no locales, and cloud-init would report that as an error.
    locale: false,
    ...(name !== null && { user: { name } }),
    // For the default user. It is all that cloud-init before 22.3 reads of the two.
    ...(password !== null && { password }),
    chpasswd: {
      expire: false,
      ...(name !== null && password !== null && { users: [{ name, password, type: 'hash' }] }),
    },
    ...(!needsPassword && { ssh_authorized_keys: sshKeys }),
    ssh_pwauth: needsPassword,
    disable_root: name !== 'root',
    ...(name === 'root' && {
      write_files: [
        { path: '/etc/ssh/sshd_config.d/10-berth.conf', content: 'PermitRootLogin yes\n' },
      ],
    }),
    // The image's host keys go once, and not again with each change of settings.
    ssh_deletekeys: false,
    bootcmd: [[...once, 'find', '/etc/ssh', '-name', 'ssh_host_*', '-delete']],
  }
}

function networkConfig({ macAddress, ipv4, ipv6, nameservers }: GuestSettings): object {
  const assigned = [ipv4, ipv6].filter((address) => address !== null)
  const eth0 = {
    ...(macAddress !== null && { match: { macaddress: macAddress }, 'set-name': 'eth0' }),
    dhcp4: false,
    'accept-ra': false,
    addresses: assigned.map(({ address, prefix }) => `${address}/${prefix}`),
    // A gateway may lie outside the subnet.
    routes: assigned.map(({ gateway }) => ({
      to: gateway.includes(':') ? '::/0' : '0.0.0.0/0',
      via: gateway,
      'on-link': true,
    })),
    ...(nameservers.length > 0 && { nameservers: { addresses: nameservers } }),
  }
  return { version: 2, ethernets: { eth0 } }
}

/** JSON is YAML, but for characters that YAML takes as line breaks or does not allow. */
function asYaml(data: object): string {
  const escape = (character: string): string =>
    `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`
  const json = JSON.stringify(data, null, 2)
  return `${json.replace(/[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]/g, escape)}\n`
}
