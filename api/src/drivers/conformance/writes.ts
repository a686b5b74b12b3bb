/** Every call that must look at a VM's marker first, by the name that a failure gives it. */

import assert from 'node:assert/strict'
import { randomUUID } from 'node:crypto'
import type { DriverFault, MachineRef } from '../driver.ts'
import { assertFault } from './assertions.ts'
import type { Bench } from './bench.ts'
import { guestOf, hardwareOn, MIB, newPassword } from './machines.ts'

type Calls = Record<string, () => Promise<unknown>>

/** Those that set a VM up and power it. */
export function basicWrites({ driver, rig }: Bench, machine: MachineRef): Calls {
  const [template] = rig.templates
  return {
    setHardware: () => driver.setHardware(machine, hardwareOn(rig, { cores: 2 })),
    growDisk: () => driver.growDisk(machine, template.diskBytes + 1024 * MIB),
    setGuest: () => driver.setGuest(machine, guestOf(template)),
    ...Object.fromEntries(
      driver.capabilities.powerActions.map((action) => [
        action,
        () => driver.power(machine, action),
      ]),
    ),
  }
}

export function guardedCalls(bench: Bench, machine: MachineRef): Calls {
  const { driver } = bench
  const { adoption, consoles, firewall, media, snapshots, statistics } = driver
  const filter = { inbound: 'drop', outbound: 'drop', rules: [], ownAddresses: [] } as const
  return {
    ...basicWrites(bench, machine),
    destroy: () => driver.destroy(machine),
    setPassword: () => driver.setPassword(machine, newPassword()),
    setStartsWithHost: () => adoption.setStartsWithHost(machine, true),
    setSpeedLimit: () => adoption.setSpeedLimit(machine, null),
    unmark: () => adoption.unmark(machine),
    firewall: () => firewall.apply(machine, filter, () => assert.fail('The firewall wrote.')),
    devices: () => media.devices(machine),
    media: () => media.set(machine, { discs: [], bootOrder: null }),
    takeSnapshot: () => snapshots.take(machine, 'first'),
    rollBack: () => snapshots.rollBack(machine, 'first'),
    removeSnapshot: () => snapshots.remove(machine, 'first'),
    counters: () => statistics.counters(machine),
    ...(statistics.keepsHistory && { history: () => statistics.history(machine, 'hour') }),
    serialConsole: () => consoles.open(machine, 'serial'),
    graphicalConsole: () => consoles.open(machine, 'graphical'),
    ...backupCall(bench, machine),
  }
}

export async function assertAllFail(calls: Calls, fault: DriverFault): Promise<void> {
  for (const [name, call] of Object.entries(calls)) await assertFault(`"${name}"`, call(), fault)
}

function backupCall({ driver, rig, leftovers }: Bench, machine: MachineRef): Calls {
  const [storage] = rig.backupStorages
  if (!storage) return {}
  const archive = { id: randomUUID(), storage, marker: machine.marker }
  return {
    async backup() {
      await driver.backups.start(machine, archive, { mode: 'snapshot', compression: 'none' })
      leftovers.add(`backup ${archive.id} on ${storage}`, () => driver.backups.remove(archive))
    },
  }
}
