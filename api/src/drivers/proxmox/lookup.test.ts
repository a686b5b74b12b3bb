import { expect, test } from 'vitest'
import { cloned, expectFault, finish, refTo, writesTo } from '../testing/rig.ts'
import { describeWith } from './marker.ts'
import { proxmoxRig } from './testing/rig.ts'

test('a VM is not missing while the cluster cannot confirm it', async () => {
  const { driver, faults } = await proxmoxRig()
  faults.refuse(/nextid/, { status: 595, message: 'Connection refused' })
  await expectFault(driver.destroy(refTo(100)), 'unreachable')
})

test('a VM that appears in the middle of a look-up is found', async () => {
  const { driver, node } = await proxmoxRig()
  node.onRequest(({ path }) => {
    if (path === '/cluster/nextid') node.addMachine(100, { config: { lock: 'clone' } })
  })
  expect(await driver.inspect(100)).toMatchObject({ lock: 'clone', marker: null })
})

test('the marker survives notes around it', async () => {
  const rig = await proxmoxRig()
  const machine = await cloned(rig)
  const { description } = rig.node.machines()[0].config
  rig.node.editMachine(100, { config: { description: `# Ticket 7\r\n> ${description} paid\r\n` } })
  await finish(rig.driver, rig.driver.power(machine, 'start'))
  expect(rig.node.machines()).toMatchObject([{ status: 'running' }])
})

test("a template's old marker does not carry over", async () => {
  const rig = await proxmoxRig()
  rig.node.editMachine(9000, { config: { description: describeWith(refTo(9000).marker) } })
  const { marker } = await cloned(rig)
  expect(await rig.driver.inspect(100)).toMatchObject({ marker })
})

test('a server that was turned into a template is not written to', async () => {
  const rig = await proxmoxRig()
  const machine = await cloned(rig)
  rig.node.editMachine(100, { config: { template: '1' } })
  for (const write of writesTo(rig, machine)) await expectFault(write(), 'wrong_machine')
})

test("a template on another node is the template's fault", async () => {
  const rig = await proxmoxRig()
  rig.node.editMachine(9000, { node: 'pve2' })
  await expectFault(cloned(rig), 'not_a_template', 'on node pve2')
})

test.each([
  ['backup', 'wrong_machine'],
  ['create', 'busy'],
  ['destroyed', 'busy'],
] as const)('an unmarked VM under the lock "%s" is %s', async (lock, fault) => {
  const { driver, node } = await proxmoxRig()
  node.addMachine(100, { config: { lock } })
  await expectFault(driver.destroy(refTo(100)), fault)
})
