import { randomUUID } from 'node:crypto'
import { assertFault, assertLike } from '../assertions.ts'
import type { Area } from '../check.ts'
import { HOSTNAME, refTo } from '../machines.ts'
import { assertAllFail, basicWrites, guardedCalls } from '../writes.ts'

export const guards: Area = {
  name: 'guards',
  checks: {
    async "nothing reaches a VM under another server's marker"(bench) {
      const { vmid, marker } = await bench.scratch.existing()
      const impostor = { vmid, marker: { ...marker, serverUuid: randomUUID() } }
      await bench.assertUntouched(vmid, () =>
        assertAllFail(guardedCalls(bench, impostor), 'wrong_machine'),
      )
    },

    async "a marker's installation and VMID count too"(bench) {
      const { vmid, marker } = await bench.scratch.existing()
      await bench.assertUntouched(vmid, async () => {
        for (const change of [{ installationId: randomUUID() }, { vmid: vmid + 1 }]) {
          const impostor = { vmid, marker: { ...marker, ...change } }
          const destroy = (): Promise<unknown> => bench.driver.destroy(impostor)
          await assertAllFail({ ...basicWrites(bench, impostor), destroy }, 'wrong_machine')
        }
      })
    },

    async 'nothing reaches a VM that Berth never marked'(bench) {
      const { driver, rig, tasks } = bench
      const stranger = refTo(await bench.foreignMachine())
      const target = await bench.reserve()
      await bench.assertUntouched(stranger.vmid, async () => {
        await assertAllFail(guardedCalls(bench, stranger), 'wrong_machine')
        const copy = driver.clone(stranger.vmid, target, HOSTNAME)
        await assertFault('A clone of it', copy, 'not_a_template')
        const over = tasks.finish('clone', driver.clone(rig.templates[0].vmid, stranger, HOSTNAME))
        await assertFault('A clone over it', over, 'vmid_taken')
      })
      assertLike('The VM', await driver.inspect(stranger.vmid), { marker: null, isTemplate: false })
    },
  },
}
