import { expect, onTestFinished } from 'vitest'
import { connectionTo } from '../../../simulator/testing/index.ts'
import { watched } from '../../testing/consoles.ts'
import { expectFault, running } from '../../testing/rig.ts'
import { Client } from '../client.ts'
import { graphicalConsole, Listener } from '../consoles.ts'
import { faultsOf, VM } from '../testing/listed-faults.ts'

const fault = faultsOf('Consoles')

fault('A listener that has expired', async (rig) => {
  const machine = await running(rig)
  const open = () => rig.driver.consoles.open(machine, 'graphical')
  rig.justBefore(/vncwebsocket$/, () => rig.pass(10_000))
  await expectFault(open(), 'unreachable', 'hang up')
  rig.justBefore(/vncwebsocket$/, () => rig.pass(40_000))
  await expectFault(open(), 'unreachable', '401')
  await (await watched(rig.driver, machine, 'graphical')).shows('RFB 003.008')
})

fault('A listener that was used', async (rig) => {
  const machine = await running(rig)
  function clientWith(changes = {}) {
    const client = new Client(connectionTo(rig.node, changes))
    onTestFinished(() => client.close())
    return client
  }
  const { port, ticket } = await clientWith().request('POST', `${VM}/vncproxy`, Listener)
  const connect = (changes = {}) =>
    clientWith(changes).openSocket(`${VM}/vncwebsocket`, { port, vncticket: ticket })
  // This one sends nothing, and so does not use the listener up.
  await expectFault(connect({ fingerprint: 'AB'.repeat(32) }), 'certificate')
  await expectFault(graphicalConsole(await connect(), 'guess'), 'refused', 'password')
  await expectFault(connect(), 'unreachable')

  await watched(rig.driver, machine, 'graphical')
  await watched(rig.driver, machine, 'graphical')
  expect(rig.node.requests.filter(({ path }) => path.endsWith('vncproxy'))).toHaveLength(3)
})

fault('A terminal that takes no token', async (rig) => {
  const opening = watched(rig.driver, await running(rig), 'serial')
  if (rig.version === 8) await expect(opening).rejects.toMatchObject({ reason: 'node_too_old' })
  else expect(await (await opening).shows('login:')).toContain('serial terminal')
})
