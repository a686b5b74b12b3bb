/**
 * The move itself. The target's copy never runs until the source has given up its definition, so
 * whatever breaks off, and whenever: while the source has the domain, the VM is the source's.
 */

import { basename } from 'node:path/posix'
import { DriverError, type MachineRef, type TaskId } from '../../driver.ts'
import { adapterOf, cdDrivesOf, disksOf } from '../devices.ts'
import { type Domain, requireUnchanged, writableDomain } from '../domains.ts'
import { copyOfFilter } from '../firewall/stored.ts'
import { setBridge } from '../hardware.ts'
import type { Host } from '../host.ts'
import { requireStopped } from '../provisioning.ts'
import { LIST_RUNS, runsIn } from '../runs.ts'
import { lines, print, type Script, sh } from '../sh.ts'
import { speedLimitEdit, speedLimitOf } from '../speed-limit.ts'
import { startTask } from '../tasks.ts'
import { type Element, element, ensure, formatXml, parseXml, put, remove } from '../xml.ts'
import type { Cargo } from './cargo.ts'
import { assess, refusalFor } from './obstacles.ts'
import { type MoveRecord, writeRecord } from './records.ts'
import { discard, goOnAtSource } from './settle.ts'
import { isOneFile } from './sharing.ts'
import { openTunnel, type Tunnel } from './tunnel.ts'

/** They may hold a VNC password, and a task's folder is kept. */
const REMOVE_DEFINITIONS = sh`rm -f "$task/live.xml" "$task/saved.xml"`

export async function startMove(source: Host, target: Host, machine: MachineRef): Promise<TaskId> {
  const domain = await writableDomain(source, machine)
  const assessed = await assess(source, target, machine, domain)
  if (!('route' in assessed)) throw refusalFor(assessed.obstacles[0])
  const { route, cargo } = assessed
  await requireTrulyShared(source, target, cargo)
  const copied = cargo.filter(({ onTarget }) => onTarget !== 'shared')
  const record = await recordOf(source, machine, domain)

  // What an earlier try could not clear away.
  await discard(target, machine, { host: source, domain })
  await source.write(writeRecord({ ...record, files: copied.map(({ from }) => from) }))
  await target.write(
    lines([
      ...copied.map(({ to }) => sh`[ ! -e ${to} ]`),
      writeRecord({ ...record, files: copied.map(({ to }) => to) }),
      ...(await Promise.all(copied.map((one) => makeRoom(source, target, domain, one)))),
      await copyOfFilter(source, target, domain.vmid),
    ]),
  )
  const tunnel = await openTunnel(route, source, domain.vmid)
  const fit = await fitting(target, domain, cargo)
  const saved = fit(domain.saved)
  const running = sh`virsh -q dumpxml --migratable --security-info ${domain.uuid}`
  const live = domain.live && fit(parseXml(await source.read(running)))

  return startTask(source, {
    kind: 'migrate',
    subject: domain.vmid,
    title: `Moving ${domain.name} to ${target.connection.nodeName ?? 'another node'}`,
    locks: domain.vmid,
    prepare: requireUnchanged(domain),
    run: live
      ? moveRunning(domain, tunnel, copied, { live, saved })
      : moveStopped(domain, tunnel, copied, { saved, pool: target.connection.vmStorage }),
    undo: lines([REMOVE_DEFINITIONS, goOnAtSource(domain, record)]),
  })
}

/**
 * Never `--unsafe`: on a shared file system that libvirt does not know for one, the source would
 * take the disk's ownership back, and the target could not go on.
 */
function moveRunning(
  { uuid, power }: Domain,
  { libvirtUri, memoryPort, disksPort }: Tunnel,
  copied: Cargo[],
  { live, saved }: { live: Element; saved: Element },
): Script {
  const disks = copied.filter(({ isSeed }) => !isSeed).map(({ id }) => id)
  return sh`
    ${print(formatXml(live))} >"$task/live.xml"
    ${print(formatXml(saved))} >"$task/saved.xml"
    virsh -q migrate ${uuid} ${libvirtUri} --live --suspend --persistent --undefinesource \
      --auto-converge --abort-on-error --xml "$task/live.xml" --persistent-xml "$task/saved.xml" \
      --listen-address 127.0.0.1 --migrateuri ${`tcp://127.0.0.1:${memoryPort}`} \
      ${disks.length > 0 && sh`--copy-storage-all --migrate-disks ${disks.join()} --disks-port ${disksPort}`}
    ${power === 'running' && sh`virsh -q -c ${libvirtUri} resume ${uuid}`}
    ${REMOVE_DEFINITIONS}`
}

/** The files go as they are, and so with their snapshots. */
function moveStopped(
  domain: Domain,
  { libvirtUri }: Tunnel,
  copied: Cargo[],
  { saved, pool }: { saved: Element; pool: string },
): Script {
  const there = sh`virsh -q -c ${libvirtUri}`
  const uploads = copied
    .filter(({ isSeed }) => !isSeed)
    .map(({ from, to }) => sh`${there} vol-upload --pool ${pool} ${basename(to)} ${from} --sparse`)
  return lines([
    requireStopped(domain),
    ...uploads,
    sh`${print(formatXml(saved))} | ${there} define /dev/stdin`,
    // Had somebody started it meanwhile, the copy would be out of date.
    requireStopped(domain),
    sh`virsh -q undefine ${domain.uuid} --managed-save --snapshots-metadata`,
  ])
}

/** libvirt copies no disc, and copies a disk only into a file that is there. */
async function makeRoom(source: Host, target: Host, domain: Domain, one: Cargo): Promise<Script> {
  const { from, to, format, bytes } = one
  if (one.isSeed) {
    const seed = Buffer.from(await source.read(sh`base64 ${from}`), 'base64')
    return sh`${print(seed)} >${to}`
  }
  if (domain.live) return sh`qemu-img create -q -f ${format} ${to} ${bytes}`
  // The pool may still list a file of that name which has been removed.
  const pool = target.connection.vmStorage
  return sh`
    virsh -q vol-delete --pool ${pool} ${basename(to)} >/dev/null 2>&1 || true
    virsh -q vol-create-as --pool ${pool} ${basename(to)} 0 --format raw`
}

/** Gives what turns a definition into the target's. */
async function fitting(
  target: Host,
  { saved }: Domain,
  cargo: Cargo[],
): Promise<(definition: Element) => Element> {
  const limitSpeed = await speedLimitEdit(target, speedLimitOf(adapterOf(saved)))
  return (definition) => {
    const copy = structuredClone(definition)
    for (const drive of [...disksOf(copy), ...cdDrivesOf(copy)]) {
      const file = cargo.find(({ id }) => id === drive.id)?.to
      if (file) put(drive.element, element('source', { file }))
    }
    // Each host has its own path to QEMU.
    remove(ensure(copy, 'devices'), 'emulator')
    const adapter = adapterOf(copy)
    if (adapter) {
      setBridge(adapter, target.connection.bridge)
      limitSpeed(adapter)
    }
    return copy
  }
}

async function recordOf(source: Host, { marker }: MachineRef, domain: Domain): Promise<MoveRecord> {
  const run = domain.live && runsIn(await source.read(LIST_RUNS)).get(domain.name)
  return {
    marker,
    files: [],
    startsWithHost: domain.startsWithHost,
    wasRunning: domain.power === 'running',
    startedAt: run ? Date.now() - run.uptimeSeconds * 1000 : null,
  }
}

async function requireTrulyShared(source: Host, target: Host, cargo: Cargo[]): Promise<void> {
  for (const { from, to } of cargo.filter(({ onTarget }) => onTarget === 'shared')) {
    if (await isOneFile([source, from], [target, to])) continue
    throw new DriverError('vmid_taken', `The target already has the file ${to}.`)
  }
}
