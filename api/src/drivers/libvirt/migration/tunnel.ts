/**
 * A move goes from node to node through SSH, so it is encrypted and needs no other open port. The
 * nodes need not trust each other: the key is made for one tunnel, and withdrawn once that is open.
 */

import { randomInt } from 'node:crypto'
import { DriverError } from '../../driver.ts'
import type { SshAccess } from '../connection.ts'
import type { Host } from '../host.ts'
import { print, type Script, sh } from '../sh.ts'
import { makeKeyPair } from '../shell/keys.ts'
import { readHostKey } from '../shell/ssh.ts'

/** Below those that Linux hands out by itself. */
const PORTS = [20_000, 32_000] as const

/** As the source reaches the target. The ports have the same numbers at both ends. */
export interface Tunnel {
  libvirtUri: string
  memoryPort: number
  disksPort: number
}

export interface Route {
  caller: Host
  callee: Host
  access: SshAccess
}

/** The source calls, unless the target is the panel's own machine, which has no SSH address. */
export function routeBetween(source: Host, target: Host): Route | null {
  const [from, to] = [source.connection.access, target.connection.access]
  if (to.via === 'ssh') return { caller: source, callee: target, access: to }
  return from.via === 'ssh' ? { caller: target, callee: source, access: from } : null
}

export async function openTunnel(route: Route, source: Host, vmid: number): Promise<Tunnel> {
  const { caller, callee, access } = route
  const target = caller === source ? callee : caller
  const folder = folderOf(vmid)
  const socket = `${folder}/libvirt`
  const memoryPort = randomInt(...PORTS)
  const disksPort = memoryPort + 1
  const daemon = await target.read(sh`
    cd /run/libvirt
    if [ -S virtqemud-sock ]; then printf virtqemud-sock; else printf libvirt-sock; fi`)
  const forwards = [
    `${socket}:/run/libvirt/${daemon}`,
    ...[memoryPort, disksPort].map((port) => `127.0.0.1:${port}:127.0.0.1:${port}`),
  ].map((forward) => [caller === source ? '-L' : '-R', forward])

  const hostKey = await pinnedKeyOf(access, callee.connection.deadlineMs)
  const { privateKey, publicKey } = makeKeyPair(tagOf(vmid))
  const options = Object.entries({
    BatchMode: 'yes',
    IdentitiesOnly: 'yes',
    StrictHostKeyChecking: 'yes',
    HostKeyAlias: 'peer',
    UserKnownHostsFile: `${folder}/known`,
    GlobalKnownHostsFile: '/dev/null',
    ExitOnForwardFailure: 'yes',
    ConnectTimeout: 10,
    ServerAliveInterval: 10,
  }).map(([name, value]) => `-o${name}=${value}`)

  await callee.write(sh`
    ${closeTunnel(callee, vmid)}
    install -d -m 700 -o ${access.user} ${folder}
    ${authorise(access, publicKey)}`)
  await caller.write(sh`
    ${closeTunnel(caller, vmid)}
    mkdir ${folder}
    cd ${folder}
    trap 'rm -f key' EXIT
    ${print(privateKey)} >key
    echo peer ${hostKey} >known
    ssh -F /dev/null -f -N -M -S ${`${folder}/control`} -i key ${options} ${forwards} \
      -p ${access.port} -l ${access.user} -- ${access.host} >log 2>&1 || { cat log >&2; exit 1; }`)
  await callee.write(withdraw(access, vmid))
  return { libvirtUri: `qemu+unix:///system?socket=${socket}`, memoryPort, disksPort }
}

/** For either end, whether or not there is one. */
export function closeTunnel({ connection: { access } }: Host, vmid: number): Script {
  const control = `${folderOf(vmid)}/control`
  return sh`
    [ ! -S ${control} ] || ssh -F /dev/null -q -S ${control} -O exit peer || true
    rm -rf ${folderOf(vmid)}
    ${access.via === 'ssh' && withdraw(access, vmid)}`
}

async function pinnedKeyOf(
  { host, port, hostKey }: SshAccess,
  deadlineMs: number,
): Promise<string> {
  const { fingerprint, publicKey } = await readHostKey(host, port, deadlineMs)
  if (fingerprint === hostKey) return publicKey
  throw new DriverError('certificate', `The host key of ${host} is not the pinned one.`)
}

/** It opens no shell, and expires even if nobody withdraws it. */
function authorise(access: SshAccess, publicKey: string): Script {
  return editKeys(
    access,
    sh`
    [ -z "$(tail -c 1 "$keys")" ] || echo >>"$keys"
    printf 'restrict,port-forwarding,command="false",expiry-time="%s" %s\n' \
      "$(date -d '+5 minutes' +%Y%m%d%H%M)" ${publicKey} >>"$keys"`,
  )
}

function withdraw(access: SshAccess, vmid: number): Script {
  const line = ` ${tagOf(vmid)}$`
  const edit = sh`! grep -qs ${line} "$keys" || sed -i --follow-symlinks ${`/${line}/d`} "$keys"`
  return editKeys(access, edit)
}

/** One at a time, or two moves would undo each other's edits. */
function editKeys({ user }: SshAccess, edit: Script): Script {
  return sh`(
    keys=$(getent passwd -- ${user} | cut -d: -f6)/.ssh/authorized_keys
    flock 6
    ${edit}
  ) 6>/run/berth-keys.lock`
}

function tagOf(vmid: number): string {
  return `berth-move-${vmid}`
}

function folderOf(vmid: number): string {
  return `/run/${tagOf(vmid)}`
}
