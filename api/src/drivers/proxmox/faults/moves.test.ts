import { expect } from 'vitest'
import { connectionTo } from '../../../simulator/testing/index.ts'
import { expectFault, finish, running } from '../../testing/rig.ts'
import { type FaultRig, faultsOf } from '../testing/listed-faults.ts'
import { closedAfterTest } from '../testing/rig.ts'

const fault = faultsOf('Moves', { peers: ['second'], peerStorage: 'lvmthin' })

fault('A move that is refused', async (rig) => {
  const { start, settle } = await movable(rig)
  const target = rig.node.peers[0]
  rig.justBefore(/^POST .*\/migrate$/, () => target.faults.takeStorageOffline())
  await expectFault(start(), 'refused', "storage 'local-thin' is not online")
  expect(await settle()).toBe('source')
})

fault('A move that fails midway', async (rig) => {
  const { driver, node, faults } = rig
  const { start, settle } = await movable(rig)
  const { release } = faults.holdNextTask('qmigrate')
  const task = await start()
  await expectFault(settle(), 'busy', 'still being moved')
  node.peers[0].faults.fillStorage()
  release()
  await expectFault(finish(driver, task), 'storage_full', 'migration aborted')
  expect(await settle()).toBe('source')
  expect(node.machines()).toMatchObject([{ status: 'running', lock: null }])
})

fault('A move that fails after the VM has arrived', async (rig) => {
  const { start, settle } = await movable(rig)
  rig.faults.failNextTask('qmigrate', 'migration problems')
  await expectFault(finish(rig.driver, start()), 'refused', 'with problems')
  expect(await settle()).toBe('target')
})

fault('A move that the HA manager takes over', async (rig) => {
  const { driver, node, faults } = rig
  const { start, settle } = await movable(rig)
  rig.justBefore(/^POST .*\/migrate$/, () => node.editMachine(100, { haManaged: true }))
  const manager = faults.holdNextTask('qmigrate')
  const task = await start()
  expect((await driver.taskLog(task)).lines).toContain('TASK OK')
  expect(await driver.taskStatus(task)).toEqual({ state: 'running' })
  expect(await driver.findTask('migrate', 100, new Date(0))).toBe(task)
  manager.release()
  await finish(driver, task)
  expect(await settle()).toBe('target')
})

async function movable(rig: FaultRig) {
  const { migration } = rig.driver
  const target = closedAfterTest(connectionTo(rig.node.peers[0]))
  const machine = await running(rig)
  return {
    start: () => migration.start(machine, target),
    settle: () => migration.settle(machine, target),
  }
}
