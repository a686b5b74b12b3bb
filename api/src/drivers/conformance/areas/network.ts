import type { FoundAdapter } from '../../adoption.ts'
import type { Hardware, MachineRef } from '../../driver.ts'
import { assertFault, assertLike } from '../assertions.ts'
import type { Bench } from '../bench.ts'
import type { Area } from '../check.ts'
import { hardwareOn } from '../machines.ts'

const VLAN = 7
const SPEED = 1_000_000

export const network: Area = {
  name: 'network',
  checks: {
    // While it is stopped, so that it never appears on a VLAN that somebody uses.
    async 'an adapter joins a VLAN, and leaves it'(bench) {
      const machine = await bench.scratch.stopped()
      const joining = (): ReturnType<typeof adapterAfter> =>
        adapterAfter(bench, machine, { vlan: VLAN })
      await bench.unlessLimited('vlan', () => assertFault('A VLAN', joining(), 'refused'))

      assertLike('The adapter', await joining(), { vlan: VLAN })
      const left = await adapterAfter(bench, machine, { formerVlans: [VLAN] })
      assertLike('The adapter', left, { vlan: null })
    },

    async 'a speed limit reads back to the byte, stays when left out, and is lifted'(bench) {
      const machine = await bench.scratch.existing()
      async function assertLimit(
        changes: Partial<Hardware>,
        speedLimit: number | null,
      ): Promise<void> {
        assertLike('The adapter', await adapterAfter(bench, machine, changes), { speedLimit })
        assertLike('The VM', await bench.driver.inspect(machine.vmid), { speedLimit })
      }
      await bench.unlessLimited('speed_limit', () => assertLimit({ speedLimit: SPEED }, null))

      await assertLimit({ speedLimit: SPEED }, SPEED)
      // A kernel that cannot shape traffic shows it only now.
      await bench.scratch.running()
      await assertLimit({}, SPEED)
      await assertLimit({ speedLimit: null }, null)
    },
  },
}

async function adapterAfter(
  { driver, rig }: Bench,
  machine: MachineRef,
  changes: Partial<Hardware>,
): Promise<FoundAdapter | undefined> {
  await driver.setHardware(machine, hardwareOn(rig, changes))
  return (await driver.adoption.describe(machine.vmid))?.adapters[0]
}
