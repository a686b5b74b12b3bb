import assert from 'node:assert/strict'
import { randomUUID } from 'node:crypto'
import type { MachineRef } from '../../driver.ts'
import type { BootDevice, Disc } from '../../media.ts'
import { assertFault, assertLike, assertSame } from '../assertions.ts'
import type { Bench } from '../bench.ts'
import { type Area, NotRun } from '../check.ts'

const NO_DISCS = { discs: [], bootOrder: null }

export const media: Area = {
  name: 'media',
  checks: {
    async 'a stopped VM takes discs and a boot order, and keeps its cloud-init'(bench) {
      const [first, second] = await discsOf(bench)
      if (!first || !second) throw new NotRun(`It needs two ISOs on ${isoStorageOf(bench)}.`)
      await assertTakesMedia(bench, await bench.scratch.stopped(), first, second)
      for (const template of bench.rig.templates.slice(1)) {
        await assertTakesMedia(bench, await bench.clone(template), first, second)
      }
    },

    async 'a running VM changes discs at once, but takes none that is absent'(bench) {
      const { driver } = bench
      const [disc] = await discsOf(bench)
      if (!disc) throw new NotRun(`It needs an ISO on ${isoStorageOf(bench)}.`)
      const machine = await runningWithDrive(bench)
      await driver.media.set(machine, { discs: [disc], bootOrder: null })
      assertSame('The discs', discsIn(await driver.media.devices(machine)), [disc.fileName])
      assertSame('Whether a restart is due', await driver.hasPendingChanges(machine.vmid), false)

      const discs = [{ ...disc, fileName: `${randomUUID()}.iso` }]
      const mounting = driver.media.set(machine, { discs, bootOrder: null })
      await assertFault('An absent disc', mounting, 'refused')
      await driver.media.set(machine, NO_DISCS)
    },

    async "a running VM's boot order waits for its next start"(bench) {
      const { driver } = bench
      const machine = await runningWithDrive(bench)
      const devices = await driver.media.devices(machine)
      const idOf = (kind: BootDevice['kind']): string =>
        devices.find((device) => device.kind === kind)?.id ?? assert.fail(`The VM has no ${kind}.`)
      await driver.media.set(machine, { discs: [], bootOrder: ['another disk', idOf('network')] })
      assertSame(
        'The devices, after an order without a disk',
        await driver.media.devices(machine),
        devices,
      )

      // The drive is empty, so the guest boots from its disk all the same.
      await driver.media.set(machine, {
        discs: [],
        bootOrder: [idOf('cdrom'), 'gone', idOf('disk')],
      })
      assertSame('Whether a restart is due', await driver.hasPendingChanges(machine.vmid), true)
      const booting = (await driver.media.devices(machine)).filter(({ boots }) => boots)
      assertLike('The boot order', booting, [{ kind: 'cdrom' }, { kind: 'disk' }])
    },
  },
}

export function isoStorageOf({ rig }: Bench): string {
  if (rig.isoStorage === null) throw new NotRun('It needs a storage for ISOs.')
  return rig.isoStorage
}

async function discsOf(bench: Bench): Promise<Disc[]> {
  const discs = await bench.driver.media.listDiscs(isoStorageOf(bench))
  assert.ok(discs.length === 0 || discs.some(({ bytes }) => bytes > 0), 'No ISO has a size.')
  return discs.map(({ storage, fileName }) => ({ storage, fileName }))
}

function discsIn(devices: BootDevice[]): string[] {
  return devices.flatMap(({ disc }) => disc?.fileName ?? []).toSorted()
}

function drivesIn(devices: BootDevice[]): number {
  return devices.filter(({ kind }) => kind === 'cdrom').length
}

/** A running VM cannot gain a drive. */
async function runningWithDrive({ driver, scratch }: Bench): Promise<MachineRef> {
  const machine = await scratch.existing()
  if (drivesIn(await driver.media.devices(machine)) === 0) await scratch.stopped()
  await driver.media.set(machine, NO_DISCS)
  return scratch.running()
}

/** Leaves it without discs, to boot from its disk. */
async function assertTakesMedia(
  { driver }: Bench,
  machine: MachineRef,
  first: Disc,
  second: Disc,
): Promise<void> {
  async function devicesAfter(discs: Disc[], bootOrder: string[] | null): Promise<BootDevice[]> {
    await driver.media.set(machine, { discs, bootOrder })
    return driver.media.devices(machine)
  }
  const before = await driver.inspect(machine.vmid)
  const drives = drivesIn(await driver.media.devices(machine))
  const empty = await devicesAfter([], null)
  const disks = empty.filter(({ kind }) => kind === 'disk')
  assertLike('The boot disk', disks[0], { boots: true, bytes: before?.diskBytes ?? 0 })
  assertSame('The number of CD drives', drivesIn(empty), Math.max(drives, 1))
  assertSame('The discs', discsIn(empty), [])

  const bootOrder = (await devicesAfter([first, second], null)).map(({ id }) => id).toReversed()
  const full = await devicesAfter([second, first], bootOrder)
  assertLike(
    'The devices',
    full,
    bootOrder.map((id) => ({ id, boots: true })),
  )
  assertSame('The discs', discsIn(full), [first.fileName, second.fileName].toSorted())

  const ejected = full.map((device) =>
    device.disc?.fileName === first.fileName ? { ...device, disc: null } : device,
  )
  assertSame('The devices, after one was ejected', await devicesAfter([second], bootOrder), ejected)
  await driver.media.set(machine, { discs: [], bootOrder: disks.map(({ id }) => id) })
  assertSame('The rest of the VM', await driver.inspect(machine.vmid), before)
}
