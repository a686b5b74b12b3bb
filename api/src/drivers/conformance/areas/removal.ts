import assert from 'node:assert/strict'
import { backedUp, backupStorageOf } from '../archives.ts'
import { assertFault, assertSame } from '../assertions.ts'
import type { Area } from '../check.ts'
import { finishFound } from '../finding.ts'
import { HOSTNAME, refTo } from '../machines.ts'
import { assertAllFail, basicWrites } from '../writes.ts'

export const removal: Area = {
  name: 'removal',
  checks: {
    async 'a running VM is not destroyed'({ driver, scratch, tasks }) {
      const machine = await scratch.running()
      await assertFault(
        'Destroying it',
        tasks.finish('destroy', driver.destroy(machine)),
        'refused',
      )
    },

    async "a VMID's next owner cannot reach the backups of its last"(bench) {
      const { driver, scratch, tasks } = bench
      const { backups } = driver
      backupStorageOf(bench)
      const first = await scratch.stopped()
      const archive = await backedUp(bench, first)
      await tasks.finish('destroy', driver.destroy(first))
      // It goes with the scratch VM, whose VMID and installation it has.
      const second = refTo(first.vmid, first.marker.installationId)
      const { template } = scratch
      await finishFound(bench, 'clone', template.vmid, () =>
        driver.clone(template.vmid, second, HOSTNAME),
      )

      await bench.assertUntouched(first.vmid, async () => {
        const claimed = { ...archive, marker: second.marker }
        assertSame('The backup, under a new marker', await backups.find(claimed), null)
        await backups.remove(claimed)
        await assertFault('Restoring it so', backups.restore(second, claimed), 'refused')
        await assertFault("Restoring another's", backups.restore(second, archive), 'refused')
        await assertFault(
          "Restoring over another's",
          backups.restore(first, archive),
          'wrong_machine',
        )
      })
      assert.ok(await backups.find(archive), 'The backup is gone.')
      await scratch.discard()
    },

    async 'a stopped VM is destroyed, and then confirmed gone'(bench) {
      const { driver, scratch } = bench
      const machine = await scratch.stopped()
      await finishFound(bench, 'destroy', machine.vmid, () => driver.destroy(machine))
      assertSame('The VM', await driver.inspect(machine.vmid), null)
      assertSame('The task to destroy it again', await driver.destroy(machine), null)
      await assertFault('Reading it', driver.read(machine.vmid), 'missing')
      await assertAllFail(basicWrites(bench, machine), 'missing')
      await scratch.discard()
    },
  },
}
