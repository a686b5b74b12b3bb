import type { MachineRef, Power, PowerAction, TaskId } from '../../driver.ts'
import { assertFault, assertLike, assertSame } from '../assertions.ts'
import type { Bench } from '../bench.ts'
import type { Area } from '../check.ts'
import { finishFound } from '../finding.ts'
import { hardwareOn, MIB, newPassword } from '../machines.ts'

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
    async 'the guest restarts when asked, with the memory, boot order and password that waited'(
      bench,
    ) {
      const { driver, rig, guest } = bench
      const machine = await guest.running()
      const hasBooted = await guest.hasBooted()
      const [memoryBytes, password] = [rig.memoryBytes + 64 * MIB, newPassword()]
      const devices = await driver.media.devices(machine)
      const bootOrder = ['disk', 'network'].flatMap((kind) =>
        devices.filter((device) => device.kind === kind).map(({ id }) => id),
      )
      await driver.setHardware(machine, hardwareOn(rig, { memoryBytes }))
      await driver.media.set(machine, { discs: [], bootOrder })
      await driver.setGuest(machine, { ...guest.settings, password })

      await guest.politely(() => act(bench, machine, 'restart'), hasBooted)
      guest.settings.password = password
      assertSame('Whether a restart is due', await driver.hasPendingChanges(machine.vmid), false)
      assertLike('The VM', await driver.read(machine.vmid), { memoryTotal: memoryBytes })
      await guest.hasBooted()
      await driver.setHardware(machine, hardwareOn(rig))
    },

    async 'the guest shuts down when asked'(bench) {
      const { guest } = bench
      const machine = await guest.running()
      await guest.politely(() => act(bench, machine, 'shutdown'), await guest.hasBooted())
    },

    async 'a VM is started, reset and stopped by force'(bench) {
      const machine = await bench.scratch.stopped()
      const restarting = bench.driver.power(machine, 'restart')
      await assertFault('Restarting a stopped VM', restarting, 'refused', 'stopped')
      for (const action of ['start', 'reset', 'kill'] as const) await act(bench, machine, action)
    },

    async 'a VM is paused and resumed'(bench) {
      const machine = await bench.scratch.running()
      for (const action of ['suspend', 'resume', 'suspend', 'start'] as const) {
        await act(bench, machine, action)
      }
    },
  },
}

/** The action leads to its state and, once that is reached, starts no task. */
async function act(bench: Bench, machine: MachineRef, action: PowerAction): Promise<TaskId> {
  const { driver, tasks } = bench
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
