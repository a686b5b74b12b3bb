import { expect, test } from 'vitest'
import { backedUp } from '../testing/backups.ts'
import { cloned, expectFault, finish, GIB, guestWith, hardwareOn, running } from '../testing/rig.ts'
import { ROLE } from './role.ts'
import { driverFor, proxmoxRig } from './testing/rig.ts'
import { answering, startStubNode } from './testing/stub-node.ts'

const PRIVILEGES = Object.values(ROLE).flat()

test("the report gives the node's sizes", async () => {
  const { driver, node } = await proxmoxRig()
  const { memoryBytes, diskBytes } = node
  expect(await driver.report()).toMatchObject({ simulated: true, memoryBytes, diskBytes })
})

test.each([
  [{ nodeName: 'pve' }, 'The cluster has no node named "pve". Use one of: simulated.'],
  [{ vmStorage: 'zfs' }, 'The node has no storage named "zfs". Use one of: local-lvm.'],
  [{ vmStorage: 'local' }, 'Storage "local" does not take VM disks. Use one of: local-lvm.'],
  [{ backupStorage: 'local' }, 'Storage "local" does not take backups. Use one of: backups, pbs.'],
  [{ bridge: 'eno1' }, 'The node has no bridge named "eno1". Use one of: vmbr0, vmbr1.'],
])('%o is reported with its fix', async (mistake, problem) => {
  const { node } = await proxmoxRig()
  expect((await driverFor(node, mistake).report()).problems).toEqual([problem])
})

test.each([
  ['fillStorage', 'is full'],
  ['takeStorageOffline', 'is not active'],
] as const)('%s is reported', async (fault, problem) => {
  const { driver, faults } = await proxmoxRig()
  faults[fault]()
  expect((await driver.report()).problems).toEqual([expect.stringContaining(problem)])
})

test.each(PRIVILEGES)('%s is reported when it is lacking, and is really needed', async (name) => {
  const rig = await proxmoxRig({ pace: 0 })
  const { driver, faults } = rig
  faults.revokePrivileges(name)
  const report = await driver.report()
  expect(report.problems).toEqual([expect.stringContaining(`lacks ${name} on /`)])

  async function install() {
    const machine = await cloned(rig)
    await driver.setHardware(machine, hardwareOn(rig, { vlan: 7 }))
    await finish(driver, driver.growDisk(machine, 20 * GIB))
    await driver.media.set(machine, { discs: [], bootOrder: null })
    await driver.setGuest(machine, guestWith())
    await finish(driver, driver.power(machine, 'start'))
    await finish(driver, driver.snapshots.take(machine, 'first'))
    await backedUp(rig, machine)
    await driver.consoles.open(machine, 'graphical')
  }
  if (name === 'Sys.Audit') expect(report.memoryBytes).toBeNull()
  else await expectFault(install(), 'denied', name)
})

test.each([
  [8, 'VM.Monitor'],
  [9, 'VM.GuestAgent.Unrestricted'],
] as const)('the guest agent of version %i needs %s', async (version, name) => {
  const rig = await proxmoxRig({ version, pace: 0 })
  const machine = await running(rig)
  rig.faults.revokePrivileges(name)
  expect((await rig.driver.report()).problems).toEqual([expect.stringContaining(`lacks ${name} `)])
  expect(await rig.driver.setPassword(machine, 'Blue7_river')).toBe('at_next_start')
})

test('privileges on /vms count only if they propagate, and an SDN network is a bridge', async () => {
  const held = (propagates: number) =>
    Object.fromEntries(PRIVILEGES.map((name) => [name, propagates]))
  const { driverWith } = await startStubNode(
    answering({
      '/version': { version: '9.0.3' },
      '/nodes': [{ node: 'pve', status: 'online' }],
      '/storage': [{ storage: 'local-lvm', content: 'images', active: 1 }],
      '/options': { enable: 1 },
      '/network': [{ iface: 'tenants', type: 'vnet' }],
      '/permissions': { '/vms': held(0), '/nodes/pve': held(0), '/storage/local-lvm': held(0) },
    }),
  )
  expect((await driverWith({ bridge: 'tenants' }).report()).problems).toEqual([
    expect.stringMatching(/lacks VM\.Allocate, .* on \/vms\./),
  ])
})

test.each([
  ['7.4-3', 'too old'],
  ['8.4.1', 'is offline'],
])('an offline node of version %s is reported as "%s"', async (version, problem) => {
  const { driver } = await startStubNode(
    answering({ '/version': { version }, '/nodes': [{ node: 'pve', status: 'offline' }] }),
  )
  expect((await driver.report()).problems).toEqual([expect.stringContaining(problem)])
})
