import assert from 'node:assert/strict'
import { assertFault, assertLike, assertSame } from '../assertions.ts'
import type { Area } from '../check.ts'
import { hardwareOn, MIB, newMacAddress, refTo } from '../machines.ts'

export const adoption: Area = {
  name: 'adoption',
  checks: {
    async "a VM's description gives back what was set, even what waits for a restart"(bench) {
      const { driver, rig, scratch } = bench
      const machine = await scratch.running()
      const sizes = { cores: 2, memoryBytes: rig.memoryBytes + 64 * MIB, startsWithHost: true }
      const adapter = { bridge: rig.bridge, macAddress: newMacAddress() }
      await driver.setHardware(machine, hardwareOn(rig, { ...sizes, ...adapter }))

      const { hostname, ipv4, nameservers } = scratch.settings
      assertLike('The VM', await driver.adoption.describe(machine.vmid), {
        ...sizes,
        name: hostname,
        power: 'running',
        markers: [machine.marker],
        hasOwnCpuLayout: false,
        adapters: [adapter],
        guest: { ipv4, ipv6: null, nameservers: nameservers ?? [] },
      })
      await driver.setHardware(machine, hardwareOn(rig))
      await bench.until('the VM to be listed', async () =>
        (await driver.adoption.vmids()).includes(machine.vmid),
      )
      assertSame('A free VMID', await driver.adoption.describe(await bench.freeVmid()), null)
    },

    async 'a marker replaces only those that the caller has seen, and leaves no trace'(bench) {
      const { adoption: driver } = bench.driver
      const vmid = await bench.foreignMachine()
      const [first, second] = [refTo(vmid), refTo(vmid)]
      const [nothing, template] = [
        refTo(await bench.freeVmid()),
        refTo(bench.rig.templates[0].vmid),
      ]
      assert.ok((await driver.vmids()).includes(vmid), 'The VM is not listed.')

      await bench.assertUntouched(vmid, async () => {
        await assertFault('Marking nothing', driver.mark(nothing, []), 'missing')
        await assertFault('Marking a template', driver.mark(template, []), 'wrong_machine')
        await driver.mark(first, [])
        await driver.mark(first, [])
        await assertFault('Marking it for another', driver.mark(second, []), 'wrong_machine')
        await driver.mark(second, [first.marker])
        const found = await driver.describe(vmid)
        assertLike('The VM', found, { markers: [second.marker], power: 'running' })

        await assertFault("Removing another's marker", driver.unmark(first), 'wrong_machine')
        await driver.unmark(second)
      })
    },
  },
}
