import { expect, test } from 'vitest'
import { backedUp } from '../testing/backups.ts'
import { cloned, expectFault, finish, guestWith, hardwareOn } from '../testing/rig.ts'
import { proxmoxRig } from './testing/rig.ts'

async function withMachine() {
  const rig = await proxmoxRig({ pace: 0.002 })
  return { rig, ...rig, backups: rig.driver.backups, machine: await cloned(rig) }
}

test("protection stops at the storage's limit without failing", async () => {
  const { rig, backups, node, machine } = await withMachine()
  for (let count = 0; count < 6; count++) await backups.protect(await backedUp(rig, machine), true)
  expect(node.archives().map(({ isProtected }) => +isProtected)).toEqual([1, 1, 1, 1, 1, 0])
})

test('a removal that is slow or fails, or a storage that is offline, never counts as done', async () => {
  const { rig, backups, faults, machine } = await withMachine()
  const archive = await backedUp(rig, machine)
  const mend = faults.breakBackupStorage('offline')
  await expectFault(backups.remove(archive), 'refused', 'not online')
  mend()
  await backups.remove({ ...archive, storage: 'never-was' })
  faults.failNextTask('imgdel', 'Read-only file system')
  await expectFault(backups.remove(archive), 'refused', 'Read-only')
  const { release } = faults.holdNextTask('imgdel')
  await expectFault(backups.remove(archive), 'busy', 'still being removed')
  release()
  expect(await backups.find(archive)).toBeNull()
})

test("a restored VM has today's notes and addresses, and does not start with its node", async () => {
  const { rig, driver, backups, node, machine } = await withMachine()
  await driver.setHardware(machine, hardwareOn(rig))
  await driver.setGuest(machine, guestWith())
  const archive = await backedUp(rig, machine)
  const description = `${node.machines()[0].config.description}\nA note`
  const today = { description, ipconfig0: 'ip=192.0.2.77/24,gw=192.0.2.1' }
  node.editMachine(machine.vmid, { config: { ...today, cores: '8' } })
  await finish(driver, backups.restore(machine, archive))
  expect(node.machines()[0].config).toMatchObject({
    ...today,
    description: `${description}\n`,
    onboot: '0',
    cores: '2',
  })
})
