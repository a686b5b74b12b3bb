import type { Power, PowerAction, TaskId } from '../../driver.ts'
import { assertFault, assertLike, assertSame } from '../assertions.ts'
import type { Bench } from '../bench.ts'
import type { Area } from '../check.ts'
import { finishFound } from '../finding.ts'
import { hardwareOn, MIB } from '../machines.ts'

const LEADS_TO: Record<PowerAction, Power> = {
  start: 'running',
  restart: 'running',
  reset: 'running',
  suspend: 'paused',
  resume: 'running',
  shutdown: 'stopped',
  kill: 'stopped',
}

export const power: Area = {
  name: 'power',
  checks: {
    async 'the guest restarts when asked, and so takes a change that was waiting'(bench) {
      const { driver, rig, scratch } = bench
      const machine = await scratch.running()
      const memoryBytes = rig.memoryBytes + 64 * MIB
      await driver.setHardware(machine, hardwareOn(rig, { memoryBytes }))
      await scratch.politely(() => act(bench, 'restart'))
      assertSame('Whether a restart is due', await driver.hasPendingChanges(machine.vmid), false)
      assertLike('The VM', await driver.read(machine.vmid), { memoryTotal: memoryBytes })
      await driver.setHardware(machine, hardwareOn(rig))
    },

    async 'a VM is paused and resumed'(bench) {
      await bench.scratch.running()
      for (const action of ['suspend', 'resume', 'suspend', 'start'] as const)
        await act(bench, action)
    },

    async 'the guest shuts down when asked'(bench) {
      await bench.scratch.politely(() => act(bench, 'shutdown'))
    },

    async 'a VM is started, reset and stopped by force'(bench) {
      const machine = await bench.scratch.stopped()
      const restarting = bench.driver.power(machine, 'restart')
      await assertFault('Restarting a stopped VM', restarting, 'refused', 'stopped')
      for (const action of ['start', 'reset', 'kill'] as const) await act(bench, action)
    },
  },
}

/** The action leads to its state and, once that is reached, starts no task. */
async function act(bench: Bench, action: PowerAction): Promise<TaskId> {
  const { driver, tasks } = bench
  const machine = await bench.scratch.existing()
  const start = (): Promise<TaskId | null> => driver.power(machine, action)
  // Starting a paused VM resumes it, and a hypervisor may file the task as either.
  const isResuming = action === 'start' && (await driver.read(machine.vmid)).power === 'paused'
  const task = await (isResuming
    ? tasks.finish(action, start())
    : finishFound(bench, action, machine.vmid, start))
  assertLike(`The VM after "${action}"`, await driver.read(machine.vmid), {
    power: LEADS_TO[action],
  })
  if (action !== 'restart' && action !== 'reset') {
    assertSame(`The task for another "${action}"`, await start(), null)
  }
  return task
}
