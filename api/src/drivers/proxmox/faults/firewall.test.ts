import { expect } from 'vitest'
import { cloned, expectFault } from '../../testing/rig.ts'
import { type FaultRig, faultsOf, VM } from '../testing/listed-faults.ts'

const fault = faultsOf('Firewall')

const ADDRESS = '192.0.2.10'

fault("The cluster's switch is off", async (rig) => {
  const { driver, node, faults } = rig
  const { allow, isOpen } = await filtered(rig)
  expect((await driver.report()).warnings).toEqual([])
  node.switchClusterFirewall(false)
  await allow()
  expect(isOpen(22)).toBe(true)
  expect(await driver.firewall.isEnforced()).toBe(false)
  expect(await driver.report()).toMatchObject({
    problems: [],
    warnings: [expect.stringContaining('firewall is off')],
  })

  faults.revokePrivileges('Sys.Audit')
  expect(await driver.firewall.isEnforced()).toBeNull()
  expect((await driver.report()).warnings).toEqual([expect.stringContaining('Sys.Audit on /.')])
})

fault("The VM's switch is off", async (rig) => {
  const { allow, isOpen } = await filtered(rig)
  const { options } = rig.node.firewallOf(100)
  rig.node.editFirewall(100, { options: { ...options, enable: '0' } })
  expect(isOpen(22)).toBe(true)
  await allow()
  expect(isOpen(22)).toBe(false)
})

fault("The adapter's switch is off", async (rig) => {
  const { allow, isOpen } = await filtered(rig)
  const net0 = rig.node.machines()[0].config.net0.replace('firewall=1', 'firewall=0')
  rig.node.editMachine(100, { config: { net0 } })
  expect(isOpen(22)).toBe(true)
  await allow()
  expect(isOpen(22)).toBe(false)
})

fault('Rules that shift position', async (rig) => {
  const { node, justBefore } = rig
  const { allow } = await filtered(rig)
  const ports = () => node.firewallOf(100).rules.map(({ dport }) => dport)
  await allow('1', '2', '3', '4')
  await allow('2', '5', '4')
  expect(ports()).toEqual(['2', '5', '4'])

  const rules = node.firewallOf(100).rules.toReversed()
  justBefore(/^DELETE/, () => node.editFirewall(100, { rules }))
  await expectFault(allow('2', '5'), 'busy', 'detected modified configuration')
  expect(ports()).toEqual(['4', '5', '2'])
})

fault('A new rule that is disabled', async (rig) => {
  const { allow, isOpen } = await filtered(rig)
  await rig.bare.send('POST', `${VM}/firewall/rules`, 'type=in&action=ACCEPT&proto=tcp&dport=22')
  expect(rig.node.firewallOf(100).rules).toHaveLength(1)
  expect(isOpen(22)).toBe(false)
  await allow('22', '80')
  expect([22, 80, 443].map(isOpen)).toEqual([true, true, false])
})

/** A VM that lets nothing in. */
async function filtered(rig: FaultRig) {
  const machine = await cloned(rig)
  function allow(...ports: string[]) {
    const rule = { direction: 'in', action: 'accept', protocol: 'tcp', source: [], destination: [] }
    const rules = ports.map((port) => ({ ...rule, ports: [port] }))
    const filter = { inbound: 'drop', outbound: 'accept', rules, ownAddresses: [ADDRESS] }
    return rig.driver.firewall.apply(machine, filter, async () => {})
  }
  await allow()
  const packet = { direction: 'in', protocol: 'tcp', source: '192.0.2.1', destination: ADDRESS }
  return { allow, isOpen: (port: number) => rig.node.passes(100, { ...packet, port }) }
}
