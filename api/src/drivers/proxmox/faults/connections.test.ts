import { expect, vi } from 'vitest'
import { connectionTo } from '../../../simulator/testing/index.ts'
import { cloned, expectFault, finish, refTo, writesTo } from '../../testing/rig.ts'
import { type FaultRig, faultsOf } from '../testing/listed-faults.ts'
import { closedAfterTest, driverFor } from '../testing/rig.ts'

const fault = faultsOf('Connections')

fault('A node that is offline', async (rig) => {
  const machine = await cloned(rig)
  const comeBack = rig.faults.goOffline()
  for (const write of writesTo(rig, machine)) await expectFault(write(), 'unreachable')
  comeBack()
  await finish(rig.driver, rig.driver.power(machine, 'start'))
})

fault(
  'A node that only its cluster reaches',
  async ({ driver, node, faults }) => {
    faults.hideFromOutside()
    await expectFault(driver.inspect(9000), 'unreachable')
    const forwarded = closedAfterTest(connectionTo(node.peers[0], { nodeName: node.nodeName }))
    expect(await forwarded.inspect(9000)).toMatchObject({ isTemplate: true })
  },
  { peers: ['second'] },
)

fault('A read that hangs', async ({ driver, node, faults }) => {
  const recover = faults.hang()
  const identity = driver.identify()
  await expectFault(driverFor(node, { deadlineMs: 50 }).survey(), 'unreachable', '50 ms')
  await vi.waitUntil(() => node.requests.some(({ path }) => path === '/version'), 30_000)
  recover()
  expect(await identity).toMatchObject({ simulated: true })
})

fault('A write that hangs', async ({ driver, faults, justBefore }) => {
  faults.hang(/clone$/)
  justBefore(/clone$/, () => void driver.close())
  await expectFault(driver.clone(9000, refTo(100), 'web-1'), 'outcome_unknown')
})

fault('595 before the write', async (rig) => {
  rig.faults.refuse(/clone$/, { status: 595, message: 'Connection refused' })
  await expectFault(cloned(rig), 'unreachable', '595: Connection refused')
  expect(rig.node.machines()).toEqual([])
})

fault('596 after the write', (rig) => findsTheTask(rig, 596))

fault('A connection dropped after the write', (rig) => findsTheTask(rig, 'drop'))

fault('A changed certificate', async ({ driver, node, faults }) => {
  await driver.identify()
  await faults.changeCertificate()
  await expectFault(driver.identify(), 'certificate', node.fingerprint)
  expect(node.requests).toHaveLength(1)
  expect(await driverFor(node).identify()).toMatchObject({ simulated: true })
})

async function findsTheTask(rig: FaultRig, how: 'drop' | 596) {
  const { driver, node, faults } = rig
  faults.loseReply(/clone$/, how)
  await expectFault(cloned(rig), 'outcome_unknown')
  await finish(driver, driver.findTask('clone', 9000, new Date(rig.now())))
  expect(node.machines()).toMatchObject([{ vmid: 100, lock: null }])
  expect(node.requests.filter(({ method }) => method === 'POST')).toHaveLength(1)

  faults.loseReply(/resources$/, how)
  await expectFault(driver.survey(), 'unreachable')
}
