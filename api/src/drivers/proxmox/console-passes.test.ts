import * as v from 'valibot'
import { expect, onTestFinished, test } from 'vitest'
import { MINUTE } from '../../durations.ts'
import { connectionTo } from '../../simulator/testing/index.ts'
import { expectFault, refTo, running } from '../testing/rig.ts'
import { Client } from './client.ts'
import { openWithPass } from './console-passes.ts'
import { proxmoxRig } from './testing/rig.ts'

const NAME = 'berth-console-1'
const inMinutes = (minutes: number) => new Date(Date.now() + minutes * 60_000)

function open(pass) {
  const closing = new AbortController()
  onTestFinished(() => closing.abort())
  return openWithPass(pass, 20_000, closing.signal)
}

test("a pass opens its VM's console once, even on a node whose terminal takes no token", async () => {
  const rig = await proxmoxRig({ pace: 0.002, version: 8 })
  const { node, driver } = rig
  const machine = await running(rig)
  const pass = await driver.passes.grant(machine, 'serial', NAME, inMinutes(5))
  expect(node.users()).toMatchObject([
    { userid: `${NAME}@pve`, grants: [{ path: '/vms/100', role: 'BerthConsole' }] },
  ])
  await expectFault(open({ ...pass, fingerprint: '00'.repeat(32) }), 'certificate')
  const console = await open(pass)
  await expectFault(open(pass), 'unreachable')

  await driver.passes.revoke(NAME)
  await driver.passes.revoke(NAME)
  expect(node.users()).toEqual([])
  await console.write(Buffer.from('still open'))
  await expect.poll(() => node.consoles.typed(100, 'serial')).toBe('still open')
})

test("a pass's login is good for nothing else, and only until it expires", async () => {
  let skipped = 0
  const rig = await proxmoxRig({ pace: 0.002, now: () => Date.now() + skipped })
  const machine = await running(rig)
  await rig.addForeignMachine(200)
  const pass = await rig.driver.passes.grant(machine, 'graphical', NAME, inMinutes(5))
  const client = new Client(connectionTo(rig.node))
  onTestFinished(() => client.close())
  const cookie = `PVEAuthCookie=${encodeURIComponent(pass.login)}`
  const csrfpreventiontoken = rig.node.users()[0].logins[0].csrf
  const ask = (method, path: string, headers = { cookie, csrfpreventiontoken }) =>
    client.request(method, `${client.nodePath}/qemu/${path}`, v.unknown(), {}, headers)

  await expectFault(ask('POST', '200/vncproxy'), 'denied', '(/vms/200, VM.Console)')
  await expectFault(ask('GET', '100/config'), 'denied', '403')
  await expectFault(ask('POST', '100/status/stop'), 'denied', '403')
  await expectFault(open({ ...pass, vmid: 200 }), 'unreachable', '403')
  // A gateway is not given the CSRF token.
  await expectFault(ask('POST', '100/vncproxy', { cookie }), 'denied')
  await ask('POST', '100/vncproxy')
  skipped = 6 * MINUTE
  await expectFault(ask('POST', '100/vncproxy'), 'denied')
})

test("no user is made for another's VM, or with a role that holds more", async () => {
  const rig = await proxmoxRig({ pace: 0.002 })
  const { passes } = rig.driver
  const machine = await running(rig)
  const grant = (to = machine) => passes.grant(to, 'serial', NAME, inMinutes(5))
  expect(await passes.problems()).toEqual([])
  await expectFault(grant(refTo(machine.vmid)), 'wrong_machine')
  rig.node.setRole('BerthConsole', ['VM.Console', 'VM.PowerMgmt'])
  await expectFault(grant(), 'refused', 'pveum role modify BerthConsole')
  expect(rig.node.users()).toEqual([])

  rig.node.setRole('BerthConsole', null)
  rig.faults.revokePrivileges('User.Modify', 'Realm.AllocateUser')
  expect(await passes.problems()).toEqual([
    expect.stringContaining('pveum role add BerthConsole'),
    expect.stringContaining('Realm.AllocateUser on /access/realm/pve'),
    expect.stringContaining('User.Modify on /access/groups/berth-consoles'),
  ])
})
