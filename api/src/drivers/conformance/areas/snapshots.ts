import { assertLike, assertSame } from '../assertions.ts'
import type { Area } from '../check.ts'
import { finishFound } from '../finding.ts'

export const snapshots: Area = {
  name: 'snapshots',
  checks: {
    async 'a rollback stops the VM and keeps its marker; taking and removing can be repeated'(
      bench,
    ) {
      const { driver } = bench
      const { snapshots: of } = driver
      const machine = await bench.scratch.running()
      const { vmid } = machine
      await finishFound(bench, 'take_snapshot', vmid, () => of.take(machine, 'first'))
      assertSame('The task to take it again', await of.take(machine, 'first'), null)
      assertSame('The snapshots', await of.list(machine), ['first'])

      await finishFound(bench, 'roll_back', vmid, () => of.rollBack(machine, 'first'))
      assertLike('The VM', await driver.read(vmid), { power: 'stopped' })
      assertLike('The VM', await driver.inspect(vmid), { ...machine, lock: null })

      await finishFound(bench, 'remove_snapshot', vmid, () => of.remove(machine, 'first'))
      assertSame('The task to remove it again', await of.remove(machine, 'first'), null)
      assertSame('The snapshots', await of.list(machine), [])
    },

    async 'a rollback brings back a file in the guest'({ driver, guest, tasks }) {
      const machine = await guest.existing()
      await guest.inside(async (session) => {
        await session.writeNote('snapshotted')
        await tasks.finish('take_snapshot', driver.snapshots.take(machine, 'with-note'))
        await session.writeNote('newer')
      })
      await tasks.finish('roll_back', driver.snapshots.rollBack(machine, 'with-note'))
      await tasks.finish('remove_snapshot', driver.snapshots.remove(machine, 'with-note'))
      assertSame('The file', await guest.inside((session) => session.readNote()), 'snapshotted')
    },
  },
}
