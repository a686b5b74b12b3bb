import assert from 'node:assert/strict'
import type { MachineRef } from '../../driver.ts'
import { assertLike, assertSame } from '../assertions.ts'
import type { Bench } from '../bench.ts'
import { type Area, NotRun } from '../check.ts'
import { guestOf, hardwareOn, MIB, newMacAddress, newPassword } from '../machines.ts'

export const guest: Area = {
  name: 'guest',
  checks: {
    async 'the guest boots, and takes a password that was set while it was stopped'(bench) {
      const { driver, guest: vm } = bench
      const machine = await vm.stopped()
      vm.settings.password = newPassword()
      const when = await driver.setPassword(machine, vm.settings.password)
      assertSame('When the password applies', when, 'at_next_start')
      await vm.inside(() => Promise.resolve())
    },

    async 'a clone runs with the sizes that were asked for'(bench) {
      const { driver, rig, tasks } = bench
      await assertRuns(bench, await bench.guest.running())

      for (const template of rig.templates.slice(1)) {
        const original = await driver.inspect(template.vmid)
        assertLike('The template', original, { isTemplate: true, diskBytes: template.diskBytes })
        const machine = await bench.clone(template)
        const settings = guestOf(template)
        const wanted = { macAddress: newMacAddress(), diskBytes: template.diskBytes + 64 * MIB }
        await driver.setHardware(machine, hardwareOn(rig, { macAddress: wanted.macAddress }))
        await tasks.finish('resize', driver.growDisk(machine, wanted.diskBytes))
        await driver.setGuest(machine, settings)
        await tasks.finish('start', driver.power(machine, 'start'))
        assertLike('The VM', await driver.inspect(machine.vmid), wanted)
        await assertRuns(bench, machine)
        const session = await bench.guest.signIn(machine, settings)
        session.close()
      }
    },

    async 'a running guest takes a password at once, if its agent answers'(bench) {
      const { driver, rig, guest: vm } = bench
      const machine = await vm.running()
      await vm.inside(() => Promise.resolve())
      const password = newPassword()
      const applies = async (): Promise<boolean> =>
        (await driver.setPassword(machine, password)) === 'now'
      const hasApplied = await (rig.hasGuestAgent ? bench.until('its agent', applies) : applies())
      if (hasApplied) {
        assert.ok(rig.hasGuestAgent !== false, 'The guest has no agent that could have taken it.')
        vm.settings.password = password
      } else await driver.setPassword(machine, vm.settings.password)
      if (!hasApplied && rig.hasGuestAgent === null) {
        throw new NotRun('No guest agent answers, so a new password waits for the next start.')
      }
      // Without an agent, the old one still holds.
      await vm.inside(() => Promise.resolve())
    },
  },
}

async function assertRuns({ driver, rig }: Bench, machine: MachineRef): Promise<void> {
  const found = await driver.inspect(machine.vmid)
  assertLike('The VM', found, { ...machine, isTemplate: false, lock: null, hasCloudInit: true })
  assert.ok(found?.disks.length, 'The VM has no disk.')
  const reading = await driver.read(machine.vmid)
  assertLike('The VM', reading, { power: 'running', memoryTotal: rig.memoryBytes })
}
