import { expect } from 'vitest'
import { cloned, expectFault, finish, GIB, refTo, running } from '../../testing/rig.ts'
import { faultsOf, VM } from '../testing/listed-faults.ts'

const fault = faultsOf('Disks and power')

const SOMEONE_ELSES = [{ vmid: 100, config: { name: 'someone-elses' } }]

fault('A VMID taken before the clone', async ({ driver, node, faults }) => {
  faults.collideNextClone('at_once')
  await expectFault(driver.clone(9000, refTo(100), 'web-1'), 'vmid_taken')
  expect(node.machines()).toMatchObject(SOMEONE_ELSES)
})

fault('A VMID taken inside the clone', async ({ driver, node, faults }) => {
  faults.collideNextClone('in_task')
  const task = await driver.clone(9000, refTo(100), 'web-1')
  await expectFault(finish(driver, task), 'vmid_taken')
  expect(node.machines()).toMatchObject(SOMEONE_ELSES)
})

fault('Full storage', async (rig) => {
  const { driver, faults } = rig
  const machine = await cloned(rig)
  faults.fillStorage()
  await expectFault(cloned(rig, 101), 'storage_full')
  await expectFault(finish(driver, driver.growDisk(machine, 20 * GIB)), 'storage_full')
  await expectFault(finish(driver, driver.snapshots.take(machine, 'first')), 'storage_full')
})

fault('Offline storage', async (rig) => {
  const { driver, faults } = rig
  const machine = await cloned(rig)
  faults.takeStorageOffline()
  await expectFault(cloned(rig, 101), 'refused', "'local-lvm' is not online")
  await expectFault(finish(driver, driver.growDisk(machine, 20 * GIB)), 'refused', 'not online')
})

fault('A clone that fails halfway', async ({ driver, faults, pass }) => {
  faults.slowNextTask('qmclone', 1000)
  const task = await driver.clone(9000, refTo(100), 'web-1')
  expect(await driver.inspect(100)).toMatchObject({ lock: 'clone', marker: null })
  faults.fillStorage()
  pass(1000)
  await expectFault(finish(driver, task), 'storage_full', 'clone failed: ')
  expect(await driver.inspect(100)).toBeNull()
})

fault('A disk that would shrink', async (rig) => {
  const { driver, node, bare } = rig
  const machine = await cloned(rig)
  const outcome = await bare.exitStatusOf('PUT', `${VM}/resize`, 'disk=scsi0&size=1G')
  expect(outcome).toBe('shrinking disks is not supported')
  expect(await driver.growDisk(machine, GIB)).toBeNull()
  expect(node.machines()[0].config.scsi0).toContain('size=3G')
})

fault('A guest that ignores a shutdown', async (rig) => {
  const { driver, faults } = rig
  const machine = await running(rig)
  faults.ignoreShutdowns()
  for (const action of ['shutdown', 'restart'] as const) {
    const asking = finish(driver, driver.power(machine, action))
    await expectFault(asking, 'guest_unresponsive', 'powerdown failed - got timeout')
  }
  expect(await driver.read(100)).toMatchObject({ power: 'running' })

  faults.holdNextTask('qmshutdown')
  const shutdown = await driver.power(machine, 'shutdown')
  await finish(driver, driver.power(machine, 'kill'))
  expect(await driver.read(100)).toMatchObject({ power: 'stopped' })
  await expectFault(finish(driver, shutdown), 'refused', 'interrupted')
})

fault('A VM that is already running', async (rig) => {
  const { driver, node, justBefore } = rig
  const machine = await cloned(rig)
  justBefore(/start$/, () => node.editMachine(100, { status: 'running' }))
  await expectFault(finish(driver, driver.power(machine, 'start')), 'busy', 'already running')
  expect(await driver.power(machine, 'start')).toBeNull()
})

fault('Destroying a VM that runs', async (rig) => {
  const machine = await running(rig)
  await expectFault(rig.driver.destroy(machine), 'refused', 'VM 100 is running - destroy failed')
  expect(rig.node.machines()).toMatchObject([{ status: 'running' }])
})
