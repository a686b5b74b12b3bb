import assert from 'node:assert/strict'
import type { MachineRef } from '../../driver.ts'
import { assertLike, assertSame } from '../assertions.ts'
import type { Bench } from '../bench.ts'
import type { Area } from '../check.ts'
import { guestOf, hardwareOn, MIB, newMacAddress, newPassword } from '../machines.ts'

export const guest: Area = {
  name: 'guest',
  checks: {
    async 'a clone runs with the memory that was asked for'(bench) {
      await assertRuns(bench, await bench.scratch.running())
    },

    async 'the guest boots, and takes the password from cloud-init'(bench) {
      const { driver, rig, scratch, tasks } = bench
      await scratch.inside(() => Promise.resolve())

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
        const session = await scratch.signIn(machine, settings)
        session.close()
      }
    },

    async 'a new password applies at once where an agent answers, else at the next start'(bench) {
      const { driver, rig, scratch } = bench
      async function change(): Promise<'now' | 'at_next_start'> {
        scratch.guest.password = newPassword()
        return driver.setPassword(await scratch.existing(), scratch.guest.password)
      }
      await scratch.inside(() => Promise.resolve())
      const when = rig.hasGuestAgent
        ? await bench.until("the guest's agent", async () => (await change()) === 'now' && 'now')
        : await change()
      if (rig.hasGuestAgent === false) assertSame('Without an agent', when, 'at_next_start')
      if (when === 'now') await scratch.inside(() => Promise.resolve())

      await scratch.stopped()
      assertSame('When it applies to a stopped VM', await change(), 'at_next_start')
      await scratch.inside(() => Promise.resolve())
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
