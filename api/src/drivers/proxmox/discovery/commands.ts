/** Commands for an admin to run as root on a node. Berth itself never runs them. */
import { rolePrivileges } from '../role.ts'

const ROLE_NAME = 'Berth'
const USER = 'berth@pve'
const IMAGE = 'debian-13-genericcloud-amd64.qcow2'

/** Names come from the node or from a form, and the result is pasted into a root shell. */
export function shell(parts: TemplateStringsArray, ...words: (string | number)[]): string {
  const quoted = words
    .map(String)
    .map((word) =>
      /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", String.raw`'\''`)}'`,
    )
  return String.raw({ raw: parts }, ...quoted)
}

export function tokenCommands(majorVersion: number): string {
  return [
    shell`pveum role add ${ROLE_NAME} --privs ${rolePrivileges(majorVersion).join(' ')}`,
    shell`pveum user add ${USER}`,
    shell`pveum acl modify / --users ${USER} --roles ${ROLE_NAME}`,
    shell`pveum user token add ${USER} panel --privsep 0`,
  ].join('\n')
}

/** To the token as well as its user: with privilege separation it holds only what both do. */
export function grantCommands(tokenId: string, majorVersion: number): string {
  const user = tokenId.slice(0, tokenId.lastIndexOf('!'))
  return [
    shell`pveum role add ${ROLE_NAME} 2>/dev/null`,
    shell`pveum role modify ${ROLE_NAME} --append 1 --privs ${rolePrivileges(majorVersion).join(' ')}`,
    shell`pveum acl modify / --users ${user} --roles ${ROLE_NAME}`,
    shell`pveum acl modify / --tokens ${tokenId} --roles ${ROLE_NAME}`,
  ].join('\n')
}

/** The policy keeps the hosts as open as they are with the firewall off. */
export const FIREWALL_COMMAND = 'pvesh set /cluster/firewall/options --policy_in ACCEPT --enable 1'

export const UPGRADE_COMMAND = 'apt update && apt dist-upgrade'

export function templateCommands(vmid: number, storage: string, bridge: string): string {
  return [
    `wget -P /root https://cloud.debian.org/images/cloud/trixie/latest/${IMAGE}`,
    shell`qm create ${vmid} --name debian-13 --ostype l26 --ciuser debian --serial0 socket --scsihw virtio-scsi-single --net0 ${`virtio,bridge=${bridge}`}`,
    shell`qm set ${vmid} --scsi0 ${`${storage}:0,import-from=/root/${IMAGE}`}`,
    shell`qm set ${vmid} --ide2 ${`${storage}:cloudinit`} --boot order=scsi0`,
    shell`qm template ${vmid}`,
  ].join('\n')
}
