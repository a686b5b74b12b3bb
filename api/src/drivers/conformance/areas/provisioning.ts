import assert from 'node:assert/strict'
import { assertFault, assertLike, assertSame } from '../assertions.ts'
import type { Area } from '../check.ts'
import { HOSTNAME, hardwareOn, MIB, newMacAddress, refTo } from '../machines.ts'

export const provisioning: Area = {
  name: 'provisioning',
  checks: {
    async 'a template is cloned, with a marker and a MAC address of its own'(bench) {
      const { driver } = bench
      const { vmid, diskBytes } = bench.scratch.template
      const template = await driver.inspect(vmid)
      assertLike('The template', template, { isTemplate: true, diskBytes })

      const machine = await bench.scratch.stopped()
      const clone = await driver.inspect(machine.vmid)
      assertLike('The clone', clone, { ...machine, isTemplate: false, lock: null, diskBytes })
      assertSame('The number of its disks', clone?.disks.length, template?.disks.length || 1)
      assertSame('Its speed limit', clone?.speedLimit, template?.speedLimit)
      assert.match(
        clone?.macAddress ?? '',
        /^([\da-f]{2}:){5}[\da-f]{2}$/,
        'It has no MAC address.',
      )
      assert.ok(clone?.macAddress !== template?.macAddress, "It has its template's MAC address.")
    },

    async 'a VM takes a MAC address, and keeps it through a change of hardware'(bench) {
      const { driver, rig } = bench
      const machine = await bench.scratch.stopped()
      const macAddress = newMacAddress()
      await driver.setHardware(machine, hardwareOn(rig, { macAddress, cores: 2 }))
      await driver.setHardware(machine, hardwareOn(rig))
      assertLike('The VM', await driver.inspect(machine.vmid), { macAddress })
    },

    async 'a disk grows to any size, never shrinks, and growing is safe to repeat'(bench) {
      const { driver, tasks } = bench
      const machine = await bench.scratch.existing()
      const size = async (): Promise<number> => (await driver.inspect(machine.vmid))?.diskBytes ?? 0
      const even = (Math.ceil((await size()) / (64 * MIB)) + 1) * 64 * MIB
      await tasks.finish('resize', driver.growDisk(machine, even))
      assertSame("The disk's size", await size(), even)

      const odd = even + 1
      await tasks.finish('resize', driver.growDisk(machine, odd))
      assertSame('The task to grow it again', await driver.growDisk(machine, odd), null)
      assertSame('The task to shrink it', await driver.growDisk(machine, MIB), null)
      assert.ok((await size()) >= odd, 'The disk is smaller than was asked for.')
    },

    async 'a clone needs a template and a free VMID'(bench) {
      const { driver, rig, tasks } = bench
      const { vmid } = await bench.scratch.existing()
      const target = await bench.reserve()
      const cloning = (from: number, to = target): Promise<unknown> =>
        tasks.finish('clone', driver.clone(from, to, HOSTNAME))
      await bench.assertUntouched(vmid, async () => {
        await assertFault('A clone of a VM', cloning(vmid), 'not_a_template')
        await assertFault('A clone of nothing', cloning(target.vmid), 'not_a_template')
        const over = cloning(rig.templates[0].vmid, refTo(vmid, target.marker.installationId))
        await assertFault('A clone over a VM', over, 'vmid_taken')
      })
    },
  },
}
