/** VMs with nothing to boot, which idle for next to no CPU, and whose disks are read from outside. */

import { randomUUID } from 'node:crypto'
import { expect, onTestFinished, vi } from 'vitest'
import type { LabNode } from '../../../lab/lab.ts'
import type { ArchiveRef } from '../../backups.ts'
import type { MachineRef, TaskId } from '../../driver.ts'
import { createLibvirtDriver } from '../index.ts'
import { folderOf } from '../tasks.ts'
import { connectionTo } from './lab.ts'

export const POOLS = '/var/lib/libvirt'
export const PATIENCE = { interval: 150, timeout: 60_000 }
const BLANK = 9100
let lastVmid = 100

export function driverFor(node: LabNode) {
  const driver = createLibvirtDriver(connectionTo(node))
  onTestFinished(() => driver.close())
  return driver
}

/** Waits on the node, which costs less than asking again and again. */
export function endOf(node: LabNode, task: TaskId) {
  return node.run(`flock --shared ${folderOf(task)}/running true`)
}

/** A stopped VM with a disk of 8 MiB. */
export async function blankMachine(node: LabNode) {
  const driver = driverFor(node)
  const vmid = ++lastVmid
  const marker = { installationId: randomUUID(), serverUuid: randomUUID(), vmid }
  const machine: MachineRef = { vmid, marker }
  const name = `berth-${vmid}`

  /** Waits for the task, and throws the error that it fails with. */
  async function done(started: Promise<TaskId | null> | TaskId) {
    await endOf(node, await started)
    const ending = await driver.taskStatus(await started)
    if (ending.state === 'failed') throw ending.error
    expect(ending.state).toBe('succeeded')
  }

  await node.run(`qemu-img create -q -f qcow2 /var/lib/berth/images/${BLANK}-blank.qcow2 8M`)
  await done(driver.clone(BLANK, machine, 'blank'))
  onTestFinished(() => node.run(`virsh -q destroy ${name} || true`).then(() => undefined))

  return {
    driver,
    machine,
    name,
    disk: `${POOLS}/disks/${name}-disk.qcow2`,
    virsh: (command: string, rest = '') => node.run(`virsh -q ${command} ${name} ${rest}`),
    done,
    newArchive: (storage = 'backups'): ArchiveRef => ({ id: randomUUID(), storage, marker }),

    /** As its guest would: fills the second MiB of a running VM's virtio disk with that byte. */
    async fillLive(byte: number, index = 0) {
      const device = `/machine/peripheral/virtio-disk${index}/virtio-backend`
      const io = (command: string) =>
        `virsh qemu-monitor-command --hmp ${name} 'qemu-io -d ${device} "${command}"'`
      await node.run(`${io(`write -P ${byte} 1M 1M`)}; ${io('flush')}`)
    },

    async addDisk(file: string, format: 'raw' | 'qcow2') {
      await node.run(`qemu-img create -q -f ${format} '${file}' 4M
        virsh -q attach-disk ${name} '${file}' vdb --subdriver ${format} --config`)
    },
  }
}

/** Fills the second MiB of an image at rest with that byte. */
export function fill(node: LabNode, file: string, byte: number) {
  return node.run(`qemu-io -f qcow2 -c 'write -P ${byte} 1M 1M' '${file}'`)
}

/** The byte that an image was filled with. */
export async function filling(node: LabNode, file: string, format = 'qcow2') {
  const dump = await node.run(`qemu-io -rU -f ${format} -c 'read -v 1M 1' '${file}'`)
  return Number.parseInt(dump.split(/\s+/)[1], 16)
}

/** Until it is released, the node's qemu-img stops just before or after it copies a disk. */
export async function holdCopy(node: LabNode, when: 'before' | 'after') {
  await node.run(`mkdir /run/hold; cd /run/hold
    cp /usr/bin/qemu-img /run/qemu-img
    cat >wrapper <<'END'
#!/bin/sh
[ "$1" = convert ] || exec /run/qemu-img "$@"
hold() { touch /run/hold/reached 2>/dev/null; while [ -e /run/hold ]; do sleep 0.1; done; }
${when === 'before' ? 'hold; /run/qemu-img "$@"' : '/run/qemu-img "$@" && hold'}
END
    chmod +x wrapper
    mount --bind wrapper /usr/bin/qemu-img`)
  async function release() {
    await node.run('[ ! -e /run/hold ] || { umount -l /usr/bin/qemu-img; rm -r /run/hold; }')
  }
  onTestFinished(release)
  const isReached = async () => (await node.run('ls /run/hold')).includes('reached')
  return { isReached, reached: () => vi.waitUntil(isReached, PATIENCE), release }
}

/** As a power cut would: no part of the task gets to clean up. */
export function killTask(node: LabNode, task: TaskId) {
  return node.run(`kill -KILL -$(cat ${folderOf(task)}/pid)`)
}

/** Leaves the pool that little room until the test ends. */
export async function fillPool(node: LabNode, pool: string, kibibytesLeft: number) {
  const resize = (size: string) => node.run(`mount -o remount,size=${size} ${POOLS}/${pool}`)
  await resize(`$(($(df -k --output=used ${POOLS}/${pool} | tail -n 1) + ${kibibytesLeft}))k`)
  onTestFinished(() => resize('1g').then(() => undefined))
}
