import { expect } from 'vitest'
import { archiveOf, backedUp, USUAL } from '../../testing/backups.ts'
import { cloned, expectFault, finish } from '../../testing/rig.ts'
import { type FaultRig, faultsOf, VM } from '../testing/listed-faults.ts'

const fault = faultsOf('Backups and snapshots')

fault('A backup that waits its turn', async (rig) => {
  const { driver, node, faults } = rig
  const [one, other] = [await cloned(rig), await cloned(rig, 101)]
  faults.holdNextTask('vzdump')
  const first = await driver.backups.start(one, archiveOf(rig, one), USUAL)
  const options = { mode: 'stop', compression: 'none' } as const
  const second = await driver.backups.start(other, archiveOf(rig, other), options)
  expect(await driver.taskStatus(second)).toEqual({ state: 'running' })
  expect(node.machines().map(({ lock }) => lock)).toEqual(['backup', null])
  expect(await driver.read(100)).toMatchObject({ power: 'stopped' })
  await driver.cancelTask(first)
  await finish(driver, second)
  expect(node.machines().map(({ lock }) => lock)).toEqual([null, null])
  expect(node.archives()).toMatchObject([{ vmid: 101, format: 'vma' }])
})

fault('A backup that fails', async (rig) => {
  const { node, faults } = rig
  const machine = await cloned(rig)
  faults.failNextTask('vzdump', 'job failed with err -5')
  await expectFault(backedUp(rig, machine), 'refused', 'VM 100 failed - job failed with err -5')
  faults.failNextTask('vzdump', 'job failed with err -5')
  faults.refuse(/\/log$/, { message: 'unable to open file' })
  await expectFault(backedUp(rig, machine), 'refused', 'job errors')
  expect(node.archives()).toEqual([])
})

fault('A cause at the end of a long log', async (rig) => {
  const { driver, faults } = rig
  const machine = await cloned(rig)
  faults.breakBackupStorage('full')
  const { release } = faults.holdNextTask('vzdump')
  const task = await driver.backups.start(machine, archiveOf(rig, machine), USUAL)
  faults.printInTask(Array.from({ length: 6000 }, () => 'INFO: 1%'))
  release()
  await expectFault(finish(driver, task), 'storage_full', 'No space left')
})

fault('A backup whose process dies', async (rig) => {
  const machine = await cloned(rig)
  rig.faults.failNextTask('vzdump', 'unexpected status')
  await expectFault(backedUp(rig, machine), 'refused', 'unexpected status')
  await expectFault(backedUp(rig, machine), 'busy', 'locked (backup)')
  expect(rig.node.archives()).toEqual([])
})

fault('"OK" in place of a task', async (rig) => {
  const machine = await cloned(rig)
  rig.justBefore(/vzdump$/, () => rig.node.editMachine(100, { node: 'pve2' }))
  await expectFault(backedUp(rig, machine), 'wrong_machine', 'left the node')
})

fault('Volume ids of a directory', (rig) =>
  tellsApart(rig, 'backups', /^backups:backup\/vzdump-qemu-100-[\d_]+-[\d_]+\.vma\.zst$/),
)

fault('Volume ids of a backup server', (rig) =>
  tellsApart(rig, 'pbs', /^pbs:backup\/vm\/100\/[\d-]+T[\d:]+Z$/),
)

fault('Removing a protected backup', async (rig) => {
  const { driver, node, bare } = rig
  const archive = await backedUp(rig, await cloned(rig))
  await driver.backups.protect(archive, true)
  const volume = encodeURIComponent(node.archives()[0].volid)
  const path = `/nodes/simulated/storage/backups/content/${volume}`
  expect(await bare.exitStatusOf('DELETE', path)).toMatch('cannot remove protected volume')
  await driver.backups.remove(archive)
  expect(node.archives()).toEqual([])
})

fault('A restore onto a running VM', async (rig) => {
  const { driver, node, justBefore } = rig
  const machine = await cloned(rig)
  const archive = await backedUp(rig, machine)
  const changes = { status: 'running', files: { '/note': 'newer' } } as const
  justBefore(/^POST .*\/qemu$/, () => node.editMachine(100, changes))
  const restore = () => driver.backups.restore(machine, archive)
  await expectFault(finish(driver, restore()), 'refused', 'vm is running')
  await expectFault(restore(), 'refused', 'while it is running')
  expect(node.machines()).toMatchObject([{ ...changes, lock: null }])
})

fault('Storage without snapshots', async (rig) => {
  const { driver, faults, justBefore } = rig
  const machine = await cloned(rig)
  const take = () => driver.snapshots.take(machine, 'first')
  justBefore(/^POST .*\/snapshot$/, () => faults.limitSnapshots('unsupported'))
  await expectFault(finish(driver, take()), 'snapshots_unsupported', 'feature is not available')
  await expectFault(take(), 'snapshots_unsupported', 'without snapshots')
})

fault('A snapshot name that is taken', async (rig) => {
  const { driver, node, bare } = rig
  const machine = await cloned(rig)
  await finish(driver, driver.snapshots.take(machine, 'first'))
  const again = bare.exitStatusOf('POST', `${VM}/snapshot`, 'snapname=first')
  expect(await again).toBe("snapshot name 'first' already used")
  expect(await driver.snapshots.take(machine, 'first')).toBeNull()
  expect(node.machines()).toMatchObject([{ snapshots: ['first'], lock: null }])
})

fault('A rollback past a newer snapshot', async (rig) => {
  const { driver, faults } = rig
  const machine = await cloned(rig)
  faults.limitSnapshots('newest_only')
  for (const name of ['older', 'newer']) await finish(driver, driver.snapshots.take(machine, name))
  const rollBack = (name: string) => finish(driver, driver.snapshots.rollBack(machine, name))
  await expectFault(rollBack('older'), 'snapshot_not_newest', 'is not most recent snapshot')
  await rollBack('newer')
})

async function tellsApart(rig: FaultRig, storage: string, volumeId: RegExp) {
  const { driver, node } = rig
  const machine = await cloned(rig)
  const older = await backedUp(rig, machine, storage)
  node.editMachine(100, { files: { '/note': 'newer' } })
  const newer = await backedUp(rig, machine, storage)
  expect(node.archives()[0].volid).toMatch(volumeId)
  await finish(driver, driver.backups.restore(machine, older))
  expect(node.machines()[0].files).toEqual({})
  await driver.backups.remove(older)
  expect(await driver.backups.find(older)).toBeNull()
  expect(await driver.backups.find(newer)).toMatchObject({ bytes: node.archives()[0].bytes })
}
