/** Making a VM, growing its disk, and destroying it. */

import { isIP } from 'node:net'
import { DriverError, hasFault, type MachineRef, type TaskId } from '../driver.ts'
import { newDefinition, newMacAddress } from './definition.ts'
import { disksOf } from './devices.ts'
import {
  type Domain,
  define,
  findDomain,
  requireUnchanged,
  isShutOff,
  writableDomain,
} from './domains.ts'
import { removeFilter } from './firewall/stored.ts'
import type { Host } from './host.ts'
import { findImage } from './images.ts'
import { diskSizesOf } from './inspect.ts'
import { HAS_KVM } from './limitations.ts'
import { removeOwnFiles } from './own-files.ts'
import { poolFolder } from './pools.ts'
import { fail } from './refusals.ts'
import { lines, type Script, sh } from './sh.ts'
import { blankSettings, writeSeed } from './seed/index.ts'
import { startTask } from './tasks.ts'
import { nameFor } from './vmids.ts'
import { valueAt } from './xml.ts'

const MIB = 2 ** 20

export async function clone(
  host: Host,
  templateVmid: number,
  machine: MachineRef,
  hostname: string,
): Promise<TaskId> {
  const { vmid } = machine
  const { vmStorage, bridge } = host.connection
  const image = await findImage(host, templateVmid)
  if (!image?.diskBytes) {
    throw new DriverError('not_a_template', `Template ${templateVmid} does not exist.`)
  }
  const taken = `The node already has a VM ${vmid}.`
  if ((await findDomain(host, vmid)) || (await findImage(host, vmid))) {
    throw new DriverError('vmid_taken', taken)
  }
  const stem = `${await poolFolder(host, vmStorage)}/${nameFor(vmid)}`
  const [diskFile, seedFile] = [`${stem}-disk.qcow2`, `${stem}-seed.iso`]
  const part = `${diskFile}.part`
  const facts = await host.readAll({
    kvm: HAS_KVM,
    resolvers: sh`cat /etc/resolv.conf /run/systemd/resolve/resolv.conf 2>/dev/null || true`,
  })
  const macAddress = newMacAddress()
  const hasKvm = facts.kvm !== ''
  const definition = newDefinition({ machine, hasKvm, bridge, macAddress, diskFile, seedFile })
  const nameservers = nameserversIn(facts.resolvers)
  const settings = { ...blankSettings(machine, hostname), macAddress, nameservers }

  return startTask(host, {
    kind: 'clone',
    subject: templateVmid,
    title: `Copying ${image.path} to ${diskFile}`,
    locks: vmid,
    // On a shared pool, they may be those of another host's VM, which the undo would remove.
    prepare: sh`
      ${lines([diskFile, part, seedFile].map(requireAbsent))}
      ${define(definition)}`,
    run: sh`
      ${writeSeed({ file: seedFile, settings })}
      qemu-img convert -f ${image.format} -O qcow2 ${image.path} ${part}
      sync ${part}
      mv ${part} ${diskFile}`,
    undo: sh`
      rm -f ${[part, diskFile, seedFile, `${seedFile}.part`]}
      virsh -q undefine ${valueAt(definition, 'uuid')}`,
  })
}

/** Not `vmid_taken`, which an install would try again and again: no VM holds the number. */
function requireAbsent(file: string): Script {
  return sh`[ ! -e ${file} ] || ${fail('refused', `The pool already has the file ${file}.`)}`
}

/** An image has none of its own, so a guest starts with those of its host that it can reach. */
function nameserversIn(resolvConf: string): string[] {
  const listed = Array.from(resolvConf.matchAll(/^nameserver\s+(\S+)/gm), ([, ip = '']) => ip)
  const reachable = listed.filter((ip) => isIP(ip) && !/^(127\.|169\.254\.|::1$|fe80:)/i.test(ip))
  return [...new Set(reachable)].slice(0, 3)
}

export async function growDisk(
  host: Host,
  machine: MachineRef,
  bytes: number,
  diskId?: string,
): Promise<TaskId | null> {
  const domain = await writableDomain(host, machine)
  const disks = disksOf(domain.saved)
  const disk = disks.find(({ id }) => id === diskId) ?? disks[0]
  const present = disk && (await diskSizesOf(host, domain)).get(disk.id)
  if (!disk || present === undefined) {
    throw new DriverError('refused', `VM ${machine.vmid} has no disk to grow.`)
  }
  if (present >= bytes) return null
  if (disk.file === null) {
    const message = `The disk ${disk.id} of VM ${machine.vmid} is not a file. Grow it on the node.`
    throw new DriverError('refused', message)
  }
  const size = Math.ceil(bytes / MIB) * MIB
  return startTask(host, {
    kind: 'resize',
    subject: machine.vmid,
    title: `Growing ${disk.file} to ${size} bytes`,
    locks: machine.vmid,
    prepare: requireUnchanged(domain),
    run: domain.live
      ? sh`virsh -q blockresize ${domain.uuid} --path ${disk.id} --size ${`${size}B`}`
      : sh`qemu-img resize -q -f ${disk.format ?? 'raw'} ${disk.file} ${size}`,
  })
}

export async function destroy(host: Host, machine: MachineRef): Promise<TaskId | null> {
  const domain = await writableDomain(host, machine).catch((error: unknown) => {
    if (hasFault(error, 'missing')) return null
    throw error
  })
  if (domain === null) return null
  return startTask(host, {
    kind: 'destroy',
    subject: domain.vmid,
    title: `Destroying ${domain.name}`,
    locks: domain.vmid,
    prepare: sh`
      ${requireUnchanged(domain)}
      ${requireStopped(domain)}`,
    // The definition goes last: while it is there, another try finds what is left.
    run: sh`
      trap '' TERM
      ${await removeOwnFiles(host, domain)}
      ${undefine(domain)}`,
  })
}

export function requireStopped({ uuid, vmid }: Domain): Script {
  return sh`
    ${isShutOff(uuid)} ||
      ${fail('refused', `VM ${vmid} is running. Stop it first.`)}`
}

/** With all that libvirt keeps of it, and its filter. */
function undefine({ uuid, vmid }: Domain): Script {
  return sh`
    virsh -q undefine ${uuid} --managed-save --snapshots-metadata --checkpoints-metadata --nvram
    ${removeFilter(vmid)}`
}
