/** What only real frames can show. The conformance suite has more on rules and policies. */
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import type { Driver, Hardware, MachineRef } from '../../driver.ts'
import type { FilterRule, PacketFilter } from '../../firewall.ts'
import { finish, refTo } from '../../testing/rig.ts'
import { createLibvirtDriver } from '../index.ts'
import { connectionTo, lacksLab, SMALL_GUEST, useLab } from '../testing/lab.ts'
import { type Probe, verdictsOn } from '../testing/packets.ts'

const MAC = '52:54:00:12:34:56'
const LINK_LOCAL = 'fe80::5054:ff:fe12:3456'
const FAMILIES = [
  { own: '192.0.2.10', peer: '198.51.100.1', other: '192.0.2.11' },
  { own: '2001:db8:1::5', peer: '2001:db8:2::1', other: '2001:db8:3::5' },
]
const [V4, V6] = FAMILIES
const OPEN: PacketFilter = {
  inbound: 'accept',
  outbound: 'accept',
  rules: [],
  ownAddresses: [V4.own, '192.0.2.64/29', '2001:db8:1::/64'],
}

const rule = (changes: Partial<FilterRule>): FilterRule => ({
  direction: 'in',
  action: 'accept',
  protocol: 'tcp',
  ports: [],
  source: [],
  destination: [],
  ...changes,
})
const from = (source: string, more: Partial<Probe> = {}): Probe => ({
  direction: 'out',
  protocol: 'tcp',
  port: 80,
  source,
  destination: source.includes(':') ? V6.peer : V4.peer,
  ...more,
})
const to = (destination: string, more: Partial<Probe> = {}): Probe => ({
  direction: 'in',
  protocol: 'tcp',
  port: 80,
  destination,
  source: destination.includes(':') ? V6.peer : V4.peer,
  ...more,
})
const icmpv6 = (icmpType: number, target?: string) =>
  ({ protocol: 'icmp', icmpType, target }) as const

describe.skipIf(lacksLab)("libvirt's filter", () => {
  const lab = useLab()
  const [machine, neighbour] = [refTo(100), refTo(101)]
  let driver: Driver

  const apply = (changes: Partial<PacketFilter>, on = machine) =>
    driver.firewall.apply(on, { ...OPEN, ...changes }, async () => {})
  const setHardware = (on: MachineRef, changes: Partial<Hardware>) =>
    driver.setHardware(on, {
      cores: 1,
      memoryBytes: 2 ** 26,
      bridge: 'br0',
      vlan: null,
      startsWithHost: false,
      macAddress: null,
      ...changes,
    })
  /** Paused, so that it costs nothing. */
  async function start(on: MachineRef) {
    await lab().nodes[0].run(`virsh -q start --paused berth-${on.vmid}`)
  }
  async function expectVerdicts(cases: [Probe, string][], options = {}) {
    const verdicts = await verdictsOn(
      lab().nodes[0],
      100,
      cases.map(([probe]) => probe),
      options,
    )
    expect(cases.map(([probe], index) => [probe, verdicts[index]])).toEqual(cases)
  }

  beforeAll(async () => {
    driver = createLibvirtDriver(connectionTo(lab().nodes[0]))
    for (const each of [machine, neighbour]) {
      await finish(driver, driver.clone(SMALL_GUEST.vmid, each, 'web'))
      await setHardware(each, { macAddress: each === machine ? MAC : null })
      await start(each)
    }
  })
  afterAll(() => driver.close())

  test('a guest can pose as nobody else, and still finds its neighbours', async () => {
    const forged = from(V4.other)
    await expectVerdicts([
      [forged, 'accept'],
      [from(V4.own, { vlan: 0 }), 'accept'],
    ])
    await apply({})
    const stranger = '02:00:00:00:00:99'
    await expectVerdicts([
      ...FAMILIES.flatMap(({ own, other }): [Probe, string][] => [
        [from(own), 'accept'],
        [to(own), 'accept'],
        [from(other), 'drop'],
        [from(own, { macAddress: stranger }), 'drop'],
        [from(own, { vlan: 0 }), 'drop'],
        [from(own, { vlan: 7 }), 'drop'],
        [to(own, { vlan: 0 }), 'drop'],
        [from(own, { protocol: 'udp', port: 53 }), 'accept'],
      ]),
      [from('192.0.2.71'), 'accept'],
      [from('192.0.2.72'), 'drop'],
      [from('2001:db8:1:0:ffff::1'), 'accept'],
      [to(V6.other), 'drop'],

      [from(V4.own, { protocol: 'arp' }), 'accept'],
      [from('192.0.2.71', { protocol: 'arp' }), 'accept'],
      [from('0.0.0.0', { protocol: 'arp' }), 'accept'],
      [to(V4.own, { protocol: 'arp' }), 'accept'],
      [from(V4.other, { protocol: 'arp' }), 'drop'],
      [from(V4.own, { protocol: 'arp', claimedMac: stranger }), 'drop'],

      [from(LINK_LOCAL, icmpv6(135, V6.peer)), 'accept'],
      [from('::', icmpv6(135, V6.own)), 'accept'],
      [from('fe80::99', icmpv6(143)), 'accept'],
      [from(V6.own, icmpv6(136, V6.own)), 'accept'],
      [from(LINK_LOCAL, icmpv6(136, LINK_LOCAL)), 'accept'],
      [from(LINK_LOCAL, icmpv6(136, '2001:db8:1::77')), 'accept'],
      [from(V6.own, icmpv6(136, V6.other)), 'drop'],
      [from(LINK_LOCAL, icmpv6(136, 'fe80::1')), 'drop'],
      [from('fe80::1', icmpv6(135, V6.peer)), 'drop'],
      [from('::'), 'drop'],

      [from(LINK_LOCAL, icmpv6(134)), 'drop'],
      [from(LINK_LOCAL, icmpv6(137)), 'drop'],
      [from(V4.own, { protocol: 'udp', sourcePort: 67, port: 68 }), 'drop'],
      [from(LINK_LOCAL, { protocol: 'udp', sourcePort: 547, port: 546 }), 'drop'],
    ])
  })

  test('the first match decides, replies and neighbour discovery pass, and a reject is only for its own', async () => {
    const rules = [
      rule({ action: 'drop', ports: ['23'] }),
      rule({ ports: ['22-23'] }),
      rule({ action: 'drop', ports: ['22'] }),
      rule({ direction: 'out', ports: ['443'] }),
    ]
    await apply({ inbound: 'reject', outbound: 'drop', rules })
    await driver.firewall.apply(
      machine,
      { ...OPEN, inbound: 'reject', outbound: 'drop', rules },
      () => expect.fail('It wrote again'),
    )
    await expectVerdicts([
      ...FAMILIES.flatMap(({ own, other }): [Probe, string][] => [
        [from(own, { sourcePort: 22, port: 5000, isReply: true }), 'drop'],
        [to(own, { sourcePort: 5001, port: 22 }), 'accept'],
        [from(own, { sourcePort: 22, port: 5001, isReply: true }), 'accept'],
        [from(own, { sourcePort: 5002, port: 443 }), 'accept'],
        [to(own, { sourcePort: 443, port: 5002, isReply: true }), 'accept'],
        [to(own, { sourcePort: 443, port: 5003 }), 'reject'],
        [from(own, { sourcePort: 22, port: 5004 }), 'drop'],
        [to(own, { port: 23 }), 'drop'],
        [to(other), 'drop'],
      ]),
      [from(V6.own, icmpv6(135, V6.peer)), 'accept'],
      [to(V6.own, icmpv6(136, V6.peer)), 'accept'],
    ])
  })

  test("a neighbour's inbound rules hold against a guest, also while either filter changes", async () => {
    const theirs = { ownAddresses: [V4.other, V6.other], inbound: 'drop' } as const
    await apply({ ...theirs, rules: [rule({ ports: ['22'] })] }, neighbour)
    await apply({ rules: [rule({ direction: 'out', action: 'drop', ports: ['25'] })] })
    const cases = FAMILIES.flatMap(({ own, other: destination }): [Probe, string][] => [
      [from(own, { destination, port: 22 }), 'accept'],
      [from(own, { destination, port: 80 }), 'drop'],
      [from(own, { destination, port: 25 }), 'drop'],
    ])
    const during = () => apply({ ...theirs, rules: [rule({ ports: ['22-25'] })] }, neighbour)
    await expectVerdicts(cases, { neighbour: 101, during })
  })

  test('a new MAC unplugs the old one until the next start, and without an address nothing is sent', async () => {
    const { run } = lab().nodes[0]
    const newLinkLocal = 'fe80::ff:fe00:7'
    const linkWith = async (macAddress: string) => {
      await setHardware(machine, { macAddress })
      return /\w+$/.exec((await run(`virsh -q domif-getlink berth-100 ${MAC}`)).trim())[0]
    }
    expect(await linkWith('02:00:00:00:00:06')).toBe('down')
    expect(await linkWith(MAC)).toBe('up')
    expect(await linkWith('02:00:00:00:00:07')).toBe('down')
    await apply({})
    expect(await run('ip6tables -t mangle -S berth-advertisements')).not.toContain(MAC)
    await finish(driver, driver.power(machine, 'kill'))
    await start(machine)
    expect(await run('virsh dumpxml berth-100')).not.toContain("state='down'")
    await expectVerdicts([
      [from(V4.own), 'accept'],
      [from(newLinkLocal, icmpv6(136, newLinkLocal)), 'accept'],
      [from(V4.own, { macAddress: MAC }), 'drop'],
    ])

    await apply({ ownAddresses: [] })
    const probes = [from(V4.own), from(newLinkLocal), from('0.0.0.0', { protocol: 'arp' })]
    await expectVerdicts(probes.map((probe) => [probe, 'drop']))
  })

  test('a speed limit is written only where the kernel takes it, and then at once', async () => {
    const { run } = lab().nodes[0]
    const limitAfter = async (speedLimit: number | null) => {
      await setHardware(neighbour, { speedLimit })
      return (await driver.inspect(101)).speedLimit
    }
    const isPossible = await run(
      'virsh domiftune berth-101 $(virsh -q domiflist berth-101 | grep -o "52:54:.*") --live --inbound 8 --outbound 8',
    ).then(
      () => true,
      () => false,
    )
    const lacking = (await driver.limitations()).map(({ feature }) => feature)
    expect(lacking.includes('speed_limit')).toBe(!isPossible)
    expect(await limitAfter(2_000_000)).toBe(isPossible ? 2_000_000 : null)

    // A tc that agrees to all shows what libvirt makes of the limit, on any kernel.
    await run(`printf '#!/bin/sh\necho "$*" >>/run/tc.log\n' >/run/tc; chmod +x /run/tc
      mount --bind /run/tc $(command -v tc)`)
    onTestFinished(() => run('umount $(command -v tc)').then(() => {}))
    expect(await limitAfter(1_000_000)).toBe(1_000_000)
    expect(await run('cat /run/tc.log')).toMatch(/htb rate 1000kbps.*police rate 1000kbps/s)
    expect(await limitAfter(null)).toBeNull()
    expect(await run('virsh dumpxml berth-101')).not.toContain('<bandwidth>')
  })

  test('a host on which the rules would not hold says so', async () => {
    const [node] = lab().nodes
    const state = async () => [await driver.firewall.isEnforced(), (await driver.report()).warnings]
    expect(await state()).toEqual([true, []])
    await node.run('ip address add 10.9.9.1/24 dev br0; echo 1 >/proc/sys/net/ipv4/ip_forward')
    expect(await state()).toEqual([true, [expect.stringContaining('turn IP forwarding off')]])
    await node.run('ip link set uplink nomaster; ip link set probe-port nomaster')
    expect(await state()).toEqual([false, [expect.stringContaining("Add the node's uplink")]])
    await node.run('echo 0 >/proc/sys/net/bridge/bridge-nf-call-ip6tables')
    expect(await state()).toEqual([false, [expect.stringContaining('modprobe br_netfilter')]])
  })
})
