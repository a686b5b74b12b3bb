import assert from 'node:assert/strict'
import { CLOCK_SKEW_MS, type MachineRef, type TaskId } from '../../driver.ts'
import { MOST_LOG_LINES } from '../../task-log.ts'
import { assertFault, assertLike, assertSame } from '../assertions.ts'
import type { Bench } from '../bench.ts'
import type { Area } from '../check.ts'
import { finishFound } from '../finding.ts'
import { HOSTNAME, MIB } from '../machines.ts'
import type { Undo } from '../rig.ts'
import { assertAllFail, basicWrites } from '../writes.ts'

export const tasks: Area = {
  name: 'tasks',
  checks: {
    async 'a task is found again by its kind, VM and time, and has a log'(bench) {
      const { driver } = bench
      const machine = await bench.scratch.existing()
      const bytes = ((await driver.inspect(machine.vmid))?.diskBytes ?? 0) + 64 * MIB
      const task = await finishFound(bench, 'resize', machine.vmid, () =>
        driver.growDisk(machine, bytes),
      )
      assert.ok(await driver.taskLog(task), 'The node has no log of the task.')

      const elsewhere = await driver.findTask('resize', await bench.freeVmid(), new Date(0))
      assertSame("Another VM's task", elsewhere, null)
      const later = await driver.findTask(
        'resize',
        machine.vmid,
        new Date(Date.now() + CLOCK_SKEW_MS),
      )
      assertSame("A task from the future, by the node's clock", later, null)
    },

    async 'a VM that is being cloned is busy, and is ours afterwards'(bench) {
      const { driver } = bench
      const { machine, task, release } = await heldClone(bench)
      assertSame('The task', await driver.taskStatus(task), { state: 'running' })
      assertSame('The running tasks', await driver.stillRunning([task]), [task])
      assertLike('The VM', await driver.inspect(machine.vmid), { lock: 'clone' })
      await assertAllFail(basicWrites(bench, machine), 'busy')
      await assertFault('"destroy"', driver.destroy(machine), 'busy')

      await release()
      await bench.tasks.finish('clone', task)
      assertSame('The running tasks', await driver.stillRunning([task]), [])
      assertLike('The VM', await driver.inspect(machine.vmid), { ...machine, lock: null })
    },

    async 'a cancelled clone fails and leaves no VM, and cancelling again is harmless'(bench) {
      const { driver } = bench
      const { machine, task } = await heldClone(bench)
      await driver.cancelTask(task)
      assertLike('The task', await bench.tasks.outcomeOf(task), { state: 'failed' })
      await driver.cancelTask(task)
      assertSame('The VM', await driver.inspect(machine.vmid), null)
    },

    async 'a long log gives its end, in short lines of text without secrets'(bench) {
      const { driver } = bench
      const logs = bench.need('taskLogs')
      const { task, release } = await heldClone(bench)
      await logs.print(task, [
        ...Array.from({ length: 6000 }, (_, index) => `progress ${index}`),
        'hook: PBS_PASSWORD=hunter2 https://user:hunter2@example.com/x',
        'curl -H Authorization: Bearer hunter2 --password hunter2 https://example.com/x?sig=hunter2',
        `<b>bold</b>\u0007${'x'.repeat(10_000)}`,
      ])
      await release()
      await bench.tasks.finish('clone', task)

      const { lines = [], omitted = 0 } = (await driver.taskLog(task)) ?? {}
      assertSame('The number of lines', lines.length, MOST_LOG_LINES)
      assert.ok(omitted > 6000 - MOST_LOG_LINES, `Only ${omitted} lines count as omitted.`)
      const text = lines.join('\n')
      assert.match(text, /^progress 5999$/m)
      assert.match(text, /^hook: PBS_PASSWORD=\[hidden] https:\/\/user:\[hidden]@example.com\/x$/m)
      assert.doesNotMatch(text, /hunter2/)
      assert.match(text, /^<b>bold<\/b> x{1,500}$/m)

      await logs.forgetAll()
      assertSame('The log of a forgotten task', await driver.taskLog(task), null)
    },
  },
}

async function heldClone(
  bench: Bench,
): Promise<{ machine: MachineRef; task: TaskId; release: Undo }> {
  const hold = await bench.need('tasks').holdNextClone()
  const machine = await bench.reserve()
  bench.leftovers.add('a hold on clones', hold.release)
  const cloning = bench.driver.clone(bench.scratch.template.vmid, machine, HOSTNAME)
  const task = await bench.tasks.begin('clone', cloning)
  await bench.untilHeld(hold, task)
  return { machine, task, release: hold.release }
}
