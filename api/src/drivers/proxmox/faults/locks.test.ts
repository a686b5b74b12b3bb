import { expect } from 'vitest'
import {
  cloned,
  expectFault,
  finish,
  guestWith,
  hardwareOn,
  refTo,
  writesTo,
} from '../../testing/rig.ts'
import { faultsOf } from '../testing/listed-faults.ts'

const fault = faultsOf('Locks')

fault('A lock that a task holds', async (rig) => {
  const { driver, faults, pass } = rig
  const machine = refTo(100)
  faults.slowNextTask('qmclone', 90_000)
  await driver.clone(9000, machine, 'web-1')
  pass(89_999)
  await expectFault(driver.setHardware(machine, hardwareOn(rig)), 'busy', 'locked (clone)')
  pass(1)
  await driver.setHardware(machine, hardwareOn(rig))
})

fault('A lock that is stuck', async (rig) => {
  const { driver, faults, justBefore } = rig
  const machine = await cloned(rig)
  let lift
  justBefore(/^PUT/, () => (lift = faults.stickLock(100, 'backup')))
  await expectFault(driver.setGuest(machine, guestWith()), 'busy', '500: VM is locked (backup)')
  for (const write of writesTo(rig, machine)) await expectFault(write(), 'busy', 'backup')
  lift()
  await finish(driver, driver.destroy(machine))

  faults.stickLock(9000)
  await expectFault(cloned(rig), 'busy')
})

fault('A file lock that times out', async (rig) => {
  const { driver, faults } = rig
  const machine = await cloned(rig)
  const release = faults.holdFileLock(100)
  await expectFault(driver.setHardware(machine, hardwareOn(rig)), 'busy', "can't lock file")
  await expectFault(finish(driver, driver.power(machine, 'start')), 'busy', "can't lock file")
  release()
  await finish(driver, driver.power(machine, 'start'))
})

fault('A stale digest', async (rig) => {
  const { driver, node, justBefore } = rig
  const machine = await cloned(rig)
  const before = node.machines()
  for (const write of writesTo(rig, machine).slice(0, 3)) {
    justBefore(/^PUT/, () => node.editMachine(100, { config: { description: 'Mine now' } }))
    await expectFault(finish(driver, write()), 'busy', 'other user')
    await expectFault(write(), 'wrong_machine')
    node.editMachine(100, { config: { description: before[0].config.description } })
  }
  expect(node.machines()).toEqual(before)
})

fault('A cluster without quorum', async (rig) => {
  const { driver, faults } = rig
  const machine = await cloned(rig)
  faults.loseQuorum()
  await expectFault(cloned(rig, 101), 'busy', 'no quorum')
  await expectFault(driver.setGuest(machine, guestWith()), 'busy', 'no quorum')
  await expectFault(driver.power(machine, 'start'), 'busy', 'no quorum')
  expect(await driver.read(100)).toMatchObject({ power: 'stopped' })
})
