import { randomUUID } from 'node:crypto'
import { expect, vi } from 'vitest'
import type { Driver, DriverFault, Guest, Hardware, MachineRef, TaskId } from '../driver.ts'

export const GIB = 2 ** 30

/** A driver, its hypervisor, and ways around the driver. It cleans up when its test ends. */
export interface Rig {
  driver: Driver
  hostName: string
  bridge: string
  backupStorages: readonly string[]
  templates: readonly { vmid: number; diskBytes: number }[]
  /** Makes a running VM that Berth never marked. */
  addForeignMachine(vmid: number): void | Promise<void>
}

export function refTo(vmid: number): MachineRef {
  return { vmid, marker: { installationId: randomUUID(), serverUuid: randomUUID(), vmid } }
}

export function hardwareOn({ bridge }: Rig, changes: Partial<Hardware> = {}): Hardware {
  return {
    cores: 2,
    memoryBytes: 4 * GIB,
    bridge,
    vlan: null,
    macAddress: null,
    startsWithHost: true,
    ...changes,
  }
}

export function guestWith(changes: Partial<Guest> = {}): Guest {
  return {
    hostname: 'web-1.example.com',
    loginUser: null,
    password: 'Blue7~river',
    sshKeys: [],
    nameservers: null,
    ipv4: { address: '192.0.2.10', prefix: 24, gateway: '192.0.2.1' },
    ipv6: null,
    ...changes,
  }
}

function outcomeOf(driver: Driver, task: TaskId | null) {
  if (task === null) throw new Error('No task was started.')
  return vi.waitUntil(
    async () => {
      const status = await driver.taskStatus(task)
      return status.state !== 'running' && status
    },
    { interval: 5, timeout: 30_000 },
  )
}

/** Waits for the task, and throws the error that it fails with. */
export async function finish(driver: Driver, started: Promise<TaskId | null> | TaskId | null) {
  const outcome = await outcomeOf(driver, await started)
  if (outcome.state === 'failed') throw outcome.error
  if (outcome.state === 'forgotten') throw new Error('The node does not know the task.')
}

/** A stopped VM with its marker. */
export async function cloned({ driver, templates }: Rig, vmid = 100, from = templates[0].vmid) {
  const machine = refTo(vmid)
  await finish(driver, driver.clone(from, machine, 'web-1'))
  return machine
}

export async function running(rig: Rig) {
  const machine = await cloned(rig)
  await finish(rig.driver, rig.driver.power(machine, 'start'))
  return machine
}

/** Each call that changes an existing VM. */
export function writesTo(rig: Rig, machine: MachineRef) {
  const { driver } = rig
  return [
    () => driver.setHardware(machine, hardwareOn(rig)),
    () => driver.growDisk(machine, 20 * GIB),
    () => driver.setGuest(machine, guestWith()),
    ...driver.capabilities.powerActions.map((action) => () => driver.power(machine, action)),
    () => driver.destroy(machine),
  ]
}

export async function expectFault(call: Promise<unknown>, fault: DriverFault, quoting = '') {
  await expect(call).rejects.toMatchObject({
    name: 'DriverError',
    fault,
    message: expect.stringContaining(quoting),
  })
}
