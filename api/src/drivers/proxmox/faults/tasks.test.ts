import { expect } from 'vitest'
import { MINUTE } from '../../../durations.ts'
import { cloned, expectFault, finish, refTo, running } from '../../testing/rig.ts'
import { faultsOf, VM } from '../testing/listed-faults.ts'

const fault = faultsOf('Tasks')

fault('A task that warns', async (rig) => {
  rig.faults.warnNextTask('qmclone')
  const task = await rig.driver.clone(9000, refTo(100), 'web-1')
  expect(await rig.driver.taskStatus(task)).toEqual({ state: 'succeeded' })
  expect((await rig.driver.taskLog(task)).lines).toContain('TASK WARNINGS: 1')
})

fault('A task that fails', async (rig) => {
  const { driver, faults } = rig
  const machine = await cloned(rig)
  faults.failNextTask('qmstart', 'start failed: QEMU exited with code 1')
  await expectFault(finish(driver, driver.power(machine, 'start')), 'refused', 'exited with code 1')
  expect(await driver.read(100)).toMatchObject({ power: 'stopped' })
})

fault('A task that hangs', async ({ driver, faults, pass }) => {
  faults.holdNextTask('qmclone')
  const task = await driver.clone(9000, refTo(100), 'web-1')
  pass(24 * 60 * MINUTE)
  expect(await driver.taskStatus(task)).toEqual({ state: 'running' })
  await driver.cancelTask(task)
  await expectFault(finish(driver, task), 'refused', 'interrupted')
})

fault('A task whose process dies', async (rig) => {
  rig.faults.failNextTask('qmclone', 'unexpected status')
  await expectFault(cloned(rig), 'refused', 'unexpected status')
})

fault('A task that the node does not know', async ({ driver, faults }) => {
  const task = await driver.clone(9000, refTo(100), 'web-1')
  faults.forgetTasks()
  expect(await driver.taskStatus(task)).toEqual({ state: 'forgotten' })
  expect(await driver.taskLog(task)).toBeNull()
  await driver.cancelTask(task)
})

fault('An HA task that ends before the work', async (rig) => {
  const { driver, node, faults } = rig
  const machine = await cloned(rig)
  node.editMachine(100, { haManaged: true })
  for (const [action, work, power] of [
    ['start', 'qmstart', 'running'],
    ['shutdown', 'qmstop', 'stopped'],
  ] as const) {
    const manager = faults.holdNextTask(work)
    const task = await driver.power(machine, action)
    expect((await driver.taskLog(task)).lines).toContain('TASK OK')
    expect(await driver.taskStatus(task)).toEqual({ state: 'running' })
    expect(await driver.findTask(action, 100, new Date(0))).toBe(task)
    manager.release()
    expect(await driver.taskStatus(task)).toEqual({ state: 'succeeded' })
    expect(await driver.read(100)).toMatchObject({ power })
  }
})

fault('An HA request that is never carried out', async (rig) => {
  const { driver, node, faults } = rig
  // The panel then sees a request that is 4 minutes old.
  rig.pass(-4 * MINUTE)
  const machine = await cloned(rig)
  node.editMachine(100, { haManaged: true })
  faults.failNextTask('qmstart')
  const task = await driver.power(machine, 'start')
  await expectFault(finish(driver, task), 'refused', 'HA manager has not carried out')
  node.editMachine(100, { node: 'pve2' })
  await expectFault(finish(driver, task), 'wrong_machine', 'on node pve2')
})

fault('A stop that may not overrule, under HA', async (rig) => {
  const { driver, node, bare } = rig
  const machine = await running(rig)
  node.editMachine(100, { haManaged: true })
  const path = `${VM}/status/stop`
  expect(await bare.send('POST', path, 'overrule-shutdown=1')).toMatchObject({ status: 400 })
  await finish(driver, driver.power(machine, 'kill'))
  expect(node.machines()).toMatchObject([{ status: 'stopped' }])
})
