/**
 * Snapshots inside the disks' qcow2 files. libvirt is not told of them: its own would hold a running
 * guest's memory too, and bring back an old definition.
 */

import * as v from 'valibot'
import { DriverError, type MachineRef, type TaskId } from '../driver.ts'
import type { SnapshotDriver } from '../snapshots.ts'
import { disksOf, ownDisksOf } from './devices.ts'
import { type Domain, requireUnchanged, writableDomain } from './domains.ts'
import { thaw, whileFrozen } from './freeze.ts'
import type { Host } from './host.ts'
import { kill } from './power.ts'
import { lines, type Script, sh } from './sh.ts'
import { dropSavedMemory, uninterrupted } from './steps.ts'
import { startTask, type Task } from './tasks.ts'
import { valueAt } from './xml.ts'

const ImageInfo = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({ snapshots: v.optional(v.array(v.object({ name: v.string() })), []) }),
)

interface Image {
  file: string
  /** QEMU's name for it, while a running VM has it open. */
  node: string | null
  snapshots: string[]
}

interface Disks {
  domain: Domain
  images: Image[]
  /** Whether all of the VM's disks are among them. */
  isWhole: boolean
}

export function snapshotDriver(host: Host): SnapshotDriver {
  return {
    list: async (machine) => completeIn(await readDisks(host, machine)),
    take: async (machine, name) => take(host, await readDisks(host, machine), name),
    rollBack: async (machine, name) => rollBack(host, await readDisks(host, machine), name),
    remove: async (machine, name) => remove(host, await readDisks(host, machine), name),
  }
}

function take(host: Host, disks: Disks, name: string): Promise<TaskId> | null {
  const { domain, images, isWhole } = disks
  if (!isWhole) {
    const message = `A disk of VM ${domain.vmid} is not a qcow2 file, so it has no snapshots.`
    throw new DriverError('snapshots_unsupported', message)
  }
  if (completeIn(disks).includes(name)) return null
  const actions = images
    .filter(({ node }) => node !== null)
    .map(({ node }) => ({ type: 'blockdev-snapshot-internal-sync', data: { device: node, name } }))
  const atOneInstant = lines([
    actions.length > 0 && tellQemu(domain, 'transaction', { actions }),
    ...images.map((image) => image.node === null && tellQemuImg(image, '-c', name)),
  ])
  return start(host, domain, {
    kind: 'take_snapshot',
    subject: domain.vmid,
    title: `Taking the snapshot ${name} of ${domain.name}`,
    // An earlier try may have been cut off between two disks.
    run: lines([
      deleteFrom(domain, holding(images, name), name),
      whileFrozen(domain, uninterrupted(atOneInstant)),
    ]),
    undo: lines([
      thaw(domain),
      ...images.map((image) => sh`(${deleteFrom(domain, [image], name)}) 2>/dev/null`),
    ]),
  })
}

/** A disk goes back to the size that it had, too. */
function rollBack(host: Host, disks: Disks, name: string): Promise<TaskId> {
  const { domain, images } = disks
  if (!completeIn(disks).includes(name)) {
    throw new DriverError('refused', `VM ${domain.vmid} has no complete snapshot named ${name}.`)
  }
  return start(host, domain, {
    kind: 'roll_back',
    subject: domain.vmid,
    title: `Rolling ${domain.name} back to the snapshot ${name}`,
    run: sh`
      trap '' TERM
      ${domain.live && kill(domain)}
      ${dropSavedMemory(domain)}
      ${lines(images.map((image) => tellQemuImg(image, '-a', name)))}`,
  })
}

function remove(host: Host, { domain, images }: Disks, name: string): Promise<TaskId> | null {
  const holders = holding(images, name)
  if (holders.length === 0) return null
  return start(host, domain, {
    kind: 'remove_snapshot',
    subject: domain.vmid,
    title: `Deleting the snapshot ${name} of ${domain.name}`,
    run: lines([sh`trap '' TERM`, deleteFrom(domain, holders, name)]),
  })
}

function start(host: Host, domain: Domain, task: Task): Promise<TaskId> {
  return startTask(host, { ...task, locks: domain.vmid, prepare: requireUnchanged(domain) })
}

async function readDisks(host: Host, machine: MachineRef): Promise<Disks> {
  const domain = await writableDomain(host, machine)
  const disks = ownDisksOf(domain.saved)
  const files = disks.flatMap(({ file, format }) => (file && format === 'qcow2' ? [file] : []))
  const printed = await host.readAll(
    Object.fromEntries(
      files.map((file) => [file, sh`qemu-img info --force-share --output=json -f qcow2 ${file}`]),
    ),
  )
  const images = files.map((file) => ({
    file,
    node: nodeOf(domain, file),
    snapshots: v.parse(ImageInfo, printed[file]).snapshots.map(({ name }) => name),
  }))
  return { domain, images, isWhole: images.length > 0 && images.length === disks.length }
}

function nodeOf({ live }: Domain, file: string): string | null {
  const open = live && disksOf(live).find((disk) => disk.file === file)
  return open ? `libvirt-${valueAt(open.element, 'source/@index')}-format` : null
}

function completeIn({ images, isWhole }: Disks): string[] {
  const names = isWhole ? (images[0]?.snapshots ?? []) : []
  return names.filter((name) => holding(images, name).length === images.length)
}

function holding(images: Image[], name: string): Image[] {
  return images.filter(({ snapshots }) => snapshots.includes(name))
}

function deleteFrom(domain: Domain, images: Image[], name: string): Script {
  const command = 'blockdev-snapshot-delete-internal-sync'
  return lines(
    images.map((image) =>
      image.node === null
        ? tellQemuImg(image, '-d', name)
        : tellQemu(domain, command, { device: image.node, name }),
    ),
  )
}

/** virsh succeeds whenever QEMU answers, even with an error. */
function tellQemu({ uuid }: Domain, execute: string, parameters: object): Script {
  const command = JSON.stringify({ execute, arguments: parameters })
  return sh`
    reply=$(virsh -q qemu-monitor-command ${uuid} ${command})
    case $reply in *'"error":'*) printf '%s\n' "$reply" >&2; exit 1;; esac`
}

/** This command has no `-f`, and would otherwise guess the format. */
function tellQemuImg({ file }: Image, action: '-c' | '-a' | '-d', name: string): Script {
  const options = `driver=qcow2,file.driver=file,file.filename=${file.replaceAll(',', ',,')}`
  return sh`qemu-img snapshot ${action} ${name} --image-opts ${options}`
}
