import { DriverError, type MachineRef } from '../../driver.ts'
import type { MoveObstacle } from '../../migration.ts'
import { cdDrivesOf, disksOf, isSeed } from '../devices.ts'
import { type Domain, domainsIn, LIST_DOMAINS } from '../domains.ts'
import type { Host } from '../host.ts'
import { imagesIn, LIST_IMAGES } from '../images.ts'
import { usedByAnother, usedElsewhere } from '../own-files.ts'
import { listPools } from '../pools.ts'
import { factsOf } from '../report.ts'
import { print, type Script, sh } from '../sh.ts'
import { type Element, findAll, valueAt } from '../xml.ts'
import { type Cargo, cargoOf } from './cargo.ts'
import { readRecord } from './records.ts'
import { type Route, routeBetween } from './tunnel.ts'

/** What stays behind with a host, by its path in a domain. */
const HOST_BOUND = ['devices/hostdev', 'devices/filesystem', 'devices/tpm', 'os/nvram']

/** Differs between any two daemons, also on one machine. */
const IDENTITY = sh`cat /proc/sys/kernel/random/boot_id; stat -c %d:%i /run/libvirt`

export type Assessment =
  { obstacles: [MoveObstacle, ...MoveObstacle[]] } | { obstacles: []; route: Route; cargo: Cargo[] }

export async function assess(
  source: Host,
  target: Host,
  machine: MachineRef,
  domain: Domain,
): Promise<Assessment> {
  const route = routeBetween(source, target)
  const [here, there] = await Promise.all([source.read(IDENTITY), target.read(IDENTITY)])
  if (route === null || here === there) {
    return { obstacles: [obstacle('unrelated_target', 'The two nodes are one host.')] }
  }
  if (domain.lock !== null) {
    return { obstacles: [obstacle('locked', `VM ${domain.vmid} is locked (${domain.lock}).`)] }
  }
  const { vmStorage, bridge } = target.connection
  const pool = (await listPools(target)).find(({ name }) => name === vmStorage)
  if (!pool?.folder) {
    const message = `The target has no active pool of files named "${vmStorage}".`
    return { obstacles: [obstacle('no_storage', message)] }
  }

  const [cargo, leftover, { bridges }] = await Promise.all([
    cargoOf(source, target, domain, pool.folder),
    readRecord(target, machine),
    factsOf(target),
  ])
  const copied = cargo.filter(({ onTarget }) => onTarget !== 'shared')
  const inTheWay = copied.find(
    ({ to, onTarget }) => onTarget === 'another' && !leftover?.files.includes(to),
  )
  const [shared] = await usedElsewhere(
    source,
    domain,
    copied.map(({ from }) => from),
  )
  const [first, ...others] = [
    await routeObstacle(route),
    await nameObstacle(target, domain, { ownUuid: leftover && domain.uuid }),
    inTheWay && obstacle('vmid_taken', `The target already has the file ${inTheWay.to}.`),
    copied.reduce((sum, { bytesInUse }) => sum + bytesInUse, 0) > pool.freeBytes &&
      obstacle('no_room', `The target's pool "${vmStorage}" has too little room for the disks.`),
    !bridges.includes(bridge) && obstacle('no_bridge', `The target has no bridge "${bridge}".`),
    deviceObstacle(domain, copied),
    shared && obstacle('local_device', usedByAnother(shared)),
    await discObstacle(target, domain),
    domain.live &&
      copied.some(({ hasSnapshots }) => hasSnapshots) &&
      obstacle(
        'snapshots',
        'A running VM would lose its snapshots. Delete them, or stop it first.',
      ),
    await hardwareObstacle(source, target, domain),
  ].filter((found) => typeof found === 'object' && found !== null)
  return first ? { obstacles: [first, ...others] } : { obstacles: [], route, cargo }
}

export function refusalFor({ code, message }: MoveObstacle): DriverError {
  if (code === 'vmid_taken') return new DriverError(code, message)
  if (code === 'no_room') return new DriverError('storage_full', message)
  return new DriverError(code === 'locked' ? 'busy' : 'refused', message)
}

function obstacle(code: MoveObstacle['code'], message: string): MoveObstacle {
  return { code, message }
}

async function succeeds(host: Host, script: Script): Promise<boolean> {
  return (await host.read(sh`if { ${script}; } >/dev/null 2>&1; then echo yes; fi`)) !== ''
}

async function routeObstacle({ caller, access }: Route): Promise<MoveObstacle | null> {
  const { host, port } = access
  if (await succeeds(caller, sh`command -v ssh && nc -z -w 3 -- ${host} ${port}`)) return null
  const message = `The other node cannot reach ${host} port ${port} with ssh, which a move goes through.`
  return obstacle('unrelated_target', message)
}

/** `ownUuid` is that of what an earlier move of this VM has left there. */
async function nameObstacle(
  target: Host,
  { vmid, name }: Domain,
  { ownUuid }: { ownUuid: string | null },
): Promise<MoveObstacle | null> {
  const printed = await target.readAll({ domains: LIST_DOMAINS, images: LIST_IMAGES })
  const others = domainsIn(printed.domains).filter(({ uuid }) => uuid !== ownUuid)
  if ([...others, ...imagesIn(printed.images)].some((other) => other.vmid === vmid)) {
    return obstacle('vmid_taken', `The target already has a VM ${vmid}.`)
  }
  if (!others.some((other) => other.name === name)) return null
  return obstacle('vmid_taken', `The target already has a domain named ${name}.`)
}

function deviceObstacle(
  { saved, live, isPersistent }: Domain,
  copied: Cargo[],
): MoveObstacle | null {
  const filesOf = (definition: Element): string =>
    disksOf(definition)
      .map(({ id, file }) => `${id}=${file}`)
      .toSorted()
      .join()
  if (!isPersistent || (live && filesOf(live) !== filesOf(saved))) {
    return obstacle('local_device', 'The VM runs with disks that its saved definition lacks.')
  }
  const bound = [
    ...disksOf(saved).flatMap(({ id, file }) => (file === null ? [id] : [])),
    ...copied.flatMap(({ id, isOverlay }) => (isOverlay ? [id] : [])),
    ...HOST_BOUND.flatMap((path) => findAll(saved, path).map(({ name }) => name)),
  ]
  if (bound.length === 0) return null
  const message = `Only disks that are whole files can move, and the VM has more: ${bound.join(', ')}.`
  return obstacle('local_device', message)
}

async function discObstacle(target: Host, { saved, live }: Domain): Promise<MoveObstacle | null> {
  const drives = [saved, live].flatMap((definition) => (definition ? cdDrivesOf(definition) : []))
  for (const file of new Set(drives.map((drive) => (isSeed(drive) ? null : drive.file)))) {
    if (file === null || (await succeeds(target, sh`[ -f ${file} ]`))) continue
    return obstacle('local_device', `The target lacks the mounted ISO ${file}. Unmount it first.`)
  }
  return null
}

export async function hardwareObstacle(
  source: Host,
  target: Host,
  { uuid, saved, live }: Domain,
): Promise<MoveObstacle | null> {
  const type = valueAt(saved, '@type') ?? 'kvm'
  const machine = valueAt(live ?? saved, 'os/type/@machine') ?? 'pc'
  if (
    !(await succeeds(target, sh`virsh domcapabilities --virttype ${type} --machine ${machine}`))
  ) {
    const message = `The target cannot run this kind of machine: ${machine} on ${type}.`
    return obstacle('unrelated_target', message)
  }
  if (!live || type !== 'kvm') return null
  // The live definition also lists what QEMU adds by itself, such as AMD's `topoext`. No host offers that.
  const asSent = await source.read(sh`virsh -q dumpxml --migratable ${uuid}`)
  const compare = sh`${print(asSent)} | virsh hypervisor-cpu-compare /dev/stdin --error`
  if (await succeeds(target, compare)) return null
  const message = "The target's processor lacks features that the VM is using. Stop it first."
  return obstacle('cannot_run_there', message)
}
