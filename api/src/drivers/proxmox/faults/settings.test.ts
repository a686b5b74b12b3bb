import { expect } from 'vitest'
import {
  cloned,
  expectFault,
  finish,
  GIB,
  guestWith,
  hardwareOn,
  running,
} from '../../testing/rig.ts'
import { type FaultRig, faultsOf, VM } from '../testing/listed-faults.ts'

const fault = faultsOf('Settings')

const PASSWORD = 'Green8~forest'

fault('SSH keys encoded only once', async (rig) => {
  const { driver, node, bare } = rig
  const machine = await cloned(rig)
  const key = 'ssh-ed25519 AAAAC3Nza+/= ops@example.com'
  const reply = await bare.send('PUT', `${VM}/config`, `sshkeys=${encodeURIComponent(key)}`)
  expect(reply).toMatchObject({ status: 400, body: { errors: { sshkeys: expect.any(String) } } })
  // It broke the schema on purpose.
  node.requests.pop()
  await driver.setGuest(machine, guestWith({ sshKeys: [key] }))
  expect(decodeURIComponent(node.machines()[0].config.sshkeys)).toBe(key)
})

fault('An adapter sent without its MAC', async (rig) => {
  const { driver, bare } = rig
  const machine = await cloned(rig)
  const { macAddress } = await driver.inspect(100)
  await driver.setHardware(machine, hardwareOn(rig, { vlan: 7, speedLimit: 1_000_000 }))
  expect(await driver.inspect(100)).toMatchObject({ macAddress })
  await bare.send('PUT', `${VM}/config`, 'net0=virtio')
  expect([macAddress, null]).not.toContain((await driver.inspect(100)).macAddress)
})

fault('A change that waits for a start', async (rig) => {
  const { driver, bare } = rig
  const machine = await running(rig)
  await driver.setHardware(machine, hardwareOn(rig, { memoryBytes: 8 * GIB }))
  expect((await bare.send('GET', `${VM}/config`)).body.data.memory).toBe('8192')
  expect((await bare.send('GET', `${VM}/config?current=1`)).body.data.memory).toBe('2048')
  await finish(driver, driver.power(machine, 'reset'))
  expect(await driver.hasPendingChanges(100)).toBe(true)
  expect(await driver.read(100)).toMatchObject({ memoryTotal: 2 * GIB })
  await finish(driver, driver.power(machine, 'restart'))
  expect(await driver.hasPendingChanges(100)).toBe(false)
  expect(await driver.read(100)).toMatchObject({ memoryTotal: 8 * GIB })
})

fault('A hot-plug that fails', async (rig) => {
  const { driver, node, faults } = rig
  const machine = await running(rig)
  const hardware = hardwareOn(rig, { cores: 1, memoryBytes: 2 * GIB, vlan: 7 })
  faults.failHotplug()
  await expectFault(driver.setHardware(machine, hardware), 'refused', 'hotplug problem')
  // A repeat must pass, or it would stand in the way of the restart that applies it.
  await driver.setHardware(machine, hardware)
  expect(node.machines()[0].config.net0).not.toContain('tag=7')
  expect(await driver.hasPendingChanges(100)).toBe(true)
  await finish(driver, driver.power(machine, 'restart'))
  expect(node.machines()[0].config.net0).toContain('tag=7')
})

fault('No guest agent configured', async (rig) => {
  const machine = await running(rig)
  rig.node.editMachine(100, { config: { agent: null } })
  await waitsForAStart(rig, machine, 'No QEMU guest agent configured')
})

fault('A guest agent that does not run', async (rig) => {
  const machine = await running(rig)
  const mend = rig.faults.stopGuestAgents()
  await waitsForAStart(rig, machine, 'QEMU guest agent is not running')
  mend()
  expect(await rig.driver.setPassword(machine, PASSWORD)).toBe('now')
})

fault('The agent of a stopped VM', async (rig) => {
  await waitsForAStart(rig, await cloned(rig), 'VM 100 is not running')
})

async function waitsForAStart({ driver, node, bare }: FaultRig, machine, reason: string) {
  const form = 'username=debian&password=hunter22'
  const reply = await bare.send('POST', `${VM}/agent/set-user-password`, form)
  expect(reply).toMatchObject({ status: 500, reason })
  expect(await driver.setPassword(machine, PASSWORD)).toBe('at_next_start')
  expect(node.acceptsPassword(100, PASSWORD)).toBe(true)
}
