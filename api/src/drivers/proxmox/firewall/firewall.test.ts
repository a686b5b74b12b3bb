import { expect, test } from 'vitest'
import type { FilterRule, PacketFilter } from '../../firewall.ts'
import { cloned, expectFault } from '../../testing/rig.ts'
import { proxmoxRig } from '../testing/rig.ts'

const ADDRESS = '192.0.2.10'

function allowing(...ports: string[]): PacketFilter {
  const rule: Omit<FilterRule, 'ports'> = {
    direction: 'in',
    action: 'accept',
    protocol: 'tcp',
    source: [],
    destination: [],
  }
  const rules = ports.map((port) => ({ ...rule, ports: [port] }))
  return { inbound: 'drop', outbound: 'accept', rules, ownAddresses: [ADDRESS] }
}

async function withMachine(prepare = (_: Awaited<ReturnType<typeof proxmoxRig>>['node']) => {}) {
  const rig = await proxmoxRig({ pace: 0 })
  prepare(rig.node)
  const machine = await cloned(rig, 100, 9003)
  const apply = (filter: PacketFilter, beforeWrite = () => {}) =>
    rig.driver.firewall.apply(machine, filter, async () => beforeWrite())
  return { ...rig, apply }
}

test("a template's firewall is replaced, on whichever adapters it has", async () => {
  const { node, apply } = await withMachine((template) => {
    const net2 = 'e1000=BC:24:11:00:00:02,bridge=vmbr0,mtu=1400,tag=7'
    const net5 = 'virtio=BC:24:11:00:00:05,bridge=vmbr1'
    template.editMachine(9003, { config: { net0: null, net2, net5 } })
  })
  const { ipsets } = node.firewallOf(100)
  expect(ipsets).toHaveProperty('office')
  node.editFirewall(100, {
    ipsets: { ...ipsets, 'ipfilter-net2': [{ cidr: ADDRESS, nomatch: true }] },
  })
  const { net2 } = node.machines()[0].config

  await apply(allowing('8000-8100'))
  expect(node.firewallOf(100)).toEqual({
    options: expect.objectContaining({ enable: '1', macfilter: '1', radv: '0', dhcp: '0' }),
    rules: [{ type: 'in', action: 'ACCEPT', proto: 'tcp', dport: '8000:8100', enable: '1' }],
    ipsets: { 'ipfilter-net2': [{ cidr: ADDRESS, nomatch: false }] },
    aliases: {},
  })
  expect(node.machines()[0].config.net2).toBe(net2.replace(',mtu', ',firewall=1,mtu'))
  const packet = { direction: 'out', protocol: 'icmp', source: ADDRESS, destination: '192.0.2.1' }
  expect(node.passes(100, packet)).toBe(true)
  expect(node.passes(100, { ...packet, adapter: 'net5' })).toBe(false)
})

test('a change touches only the rules that differ', async () => {
  const { apply } = await withMachine()
  async function writesFor(filter: PacketFilter) {
    let writes = 0
    await apply(filter, () => writes++)
    return writes
  }
  await apply(allowing('1', '2', '3', '4'))
  expect(await writesFor(allowing('1', '2', '9', '3', '4'))).toBe(3)
  expect(await writesFor(allowing('1', '9', '3', '4'))).toBe(1)
  expect(await writesFor(allowing('4', '1', '9', '3'))).toBe(2)
})

test('it stops when the rules or the marker change under it', async () => {
  const { node, apply } = await withMachine()
  await apply(allowing('1', '2'))
  const rules = node.firewallOf(100).rules.toReversed()
  await expectFault(
    apply(allowing('1'), () => node.editFirewall(100, { rules })),
    'busy',
  )
  expect(node.firewallOf(100).rules).toEqual(rules)

  const unmark = () => node.editMachine(100, { config: { description: 'Mine now' } })
  await expectFault(apply(allowing('7', '8', '9'), unmark), 'wrong_machine')
  expect(node.firewallOf(100).rules).toHaveLength(3)
})

test('a comparison reads each part once', async () => {
  const rig = await proxmoxRig({ pace: 0 })
  const machine = await cloned(rig, 100, 9003)
  await rig.driver.firewall.apply(machine, allowing('22'), async () => {})
  const before = rig.node.requests.length

  expect(await rig.driver.firewall.matches(machine, allowing('22'))).toBe(true)

  const parts = rig.node.requests.slice(before).map(({ path }) => path.split('/').at(-1))
  expect(parts).toEqual(['config', 'ipset', 'ipfilter-net0', 'rules', 'options', 'aliases'])
})
