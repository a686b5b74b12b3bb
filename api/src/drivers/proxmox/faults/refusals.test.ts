import { Readable } from 'node:stream'
import { expect } from 'vitest'
import { backedUp } from '../../testing/backups.ts'
import { cloned, expectFault, finish, guestWith, refTo, writesTo } from '../../testing/rig.ts'
import { faultsOf, VM } from '../testing/listed-faults.ts'
import { driverFor } from '../testing/rig.ts'

const fault = faultsOf('Refusals')

fault('A bad parameter', async ({ driver, node }) => {
  const cloning = driver.clone(9000, refTo(100), 'under_score')
  await expectFault(cloning, 'refused', '400: Parameter verification failed. name: invalid format')
  // It broke the schema on purpose.
  node.requests.pop()
})

fault('A wrong token', async ({ node, bare }) => {
  const reply = await bare.send('GET', '/version', undefined, 'wrong')
  expect(reply).toMatchObject({ status: 401, body: '' })
  await expectFault(driverFor(node, { secret: 'wrong' }).identify(), 'denied', 'API token')
})

fault('A lacking privilege', async (rig) => {
  const machine = await cloned(rig)
  rig.faults.revokePrivileges('VM.PowerMgmt')
  await expectFault(rig.driver.power(machine, 'start'), 'denied', '(/vms/100, VM.PowerMgmt)')
})

fault('VMs left out of a list', async (rig) => {
  const machine = await cloned(rig)
  rig.faults.revokePrivileges('VM.Audit')
  expect((await rig.driver.survey()).machines).toEqual([])
  await expectFault(rig.driver.destroy(machine), 'denied', 'VM.Audit')
})

fault('Backups left out of a list', async (rig) => {
  const { backups } = rig.driver
  const machine = await cloned(rig)
  const archive = await backedUp(rig, machine)
  const mend = rig.faults.revokePrivileges('VM.Backup')
  await expectFault(backups.find(archive), 'denied', 'VM.Backup')
  await expectFault(backups.remove(archive), 'denied', 'VM.Backup')
  await expectFault(backups.protect(archive, true), 'denied', 'VM.Backup')
  await expectFault(backups.restore(machine, archive), 'denied', 'VM.Backup')
  mend()
  expect(await backups.find(archive)).not.toBeNull()
})

fault('A chunked body', async (rig) => {
  const machine = await cloned(rig)
  const chunks = Readable.from(['cores=2'])
  expect(await rig.bare.send('PUT', `${VM}/config`, chunks)).toMatchObject({ status: 501 })
  const sshKeys = Array.from({ length: 50 }, (_, key) => `ssh-rsa AAAA${key} ${'é'.repeat(500)}`)
  await rig.driver.setGuest(machine, guestWith({ sshKeys }))
  expect(decodeURIComponent(rig.node.machines()[0].config.sshkeys)).toBe(sshKeys.join('\n'))
})

fault('A body on DELETE', async (rig) => {
  const machine = await cloned(rig)
  expect(await rig.bare.send('DELETE', VM, 'purge=1')).toMatchObject({ status: 501 })
  await finish(rig.driver, rig.driver.destroy(machine))
  expect(rig.node.requests).toContainEqual({
    method: 'DELETE',
    path: VM,
    parameters: { purge: '1' },
  })
  expect(rig.node.machines()).toEqual([])
})

fault('An error with a message', async ({ driver, faults }) => {
  faults.refuse(/version/, { message: 'out of teapots\nand of cups', withMessage: true })
  await expectFault(driver.identify(), 'refused', '500: out of teapots and of cups')
})

fault('An error without a message', async ({ driver, faults }) => {
  faults.refuse(/version/, { message: 'out of teapots\nand of cups', withMessage: false })
  await expect(driver.identify()).rejects.toThrow(/500: out of teapots$/)
})

fault('An error that repeats a secret', async (rig) => {
  const machine = await cloned(rig)
  const password = 'Blue7 ~r&iver'
  rig.faults.refuse(/^PUT/, {
    status: 400,
    message: `bad token ${rig.node.secret}`,
    errors: { cipassword: `${password}, Blue7%20~r%26iver, Blue7+%7Er%26iver` },
  })
  await expect(rig.driver.setGuest(machine, guestWith({ password }))).rejects.toHaveProperty(
    'message',
    'The node answered 400: bad token [hidden] cipassword: [hidden], [hidden], [hidden]',
  )
})

fault('A missing VM', async (rig) => {
  const { driver, node, bare, version } = rig
  const machine = await cloned(rig)
  node.removeMachine(100)
  const reason = "Configuration file 'nodes/simulated/qemu-server/100.conf' does not exist"
  const body = version === 9 ? { data: null, message: `${reason}\n` } : { data: null }
  expect(await bare.send('GET', `${VM}/config`)).toEqual({ status: 500, reason, body })
  expect(await driver.inspect(100)).toBeNull()
  await expectFault(driver.power(machine, 'start'), 'missing')
  expect(await driver.destroy(machine)).toBeNull()
})

fault('A VM that has moved', async (rig) => {
  const { driver, node, bare } = rig
  const machine = await cloned(rig)
  const calls = [() => driver.inspect(100), () => driver.read(100), ...writesTo(rig, machine)]
  node.editMachine(100, { node: 'pve2' })
  expect((await bare.send('GET', `${VM}/config`)).reason).toMatch('does not exist')
  for (const call of calls) await expectFault(call(), 'wrong_machine', 'on node pve2')
  node.editMachine(100, { node: node.nodeName, type: 'lxc' })
  for (const call of calls) await expectFault(call(), 'wrong_machine', 'is a container')
})
