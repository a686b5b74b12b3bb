import { expect, test } from 'vitest'
import { refTo } from '../../testing/rig.ts'
import { connectionTo, startTestNode } from '../../../simulator/testing/index.ts'
import { createProxmoxDriver } from '../index.ts'
import { translateRule } from './rules.ts'

const NAMES = new Map([
  ['router', ['192.0.2.1']],
  ['+office', ['198.51.100.0/24', '203.0.113.7']],
])

const translate = (fields: object) =>
  translateRule({ type: 'in', action: 'ACCEPT', pos: 0, enable: true, ...fields }, 'net0', NAMES)

test.each([
  [{ macro: 'DNS' }, [{ protocol: 'udp', ports: ['53'] }, { protocol: 'tcp' }]],
  [{ proto: 'tcp', dport: '80,8000:8100', iface: 'net0' }, [{ ports: ['80', '8000-8100'] }]],
  [
    { source: '+guest/Office', dest: 'Router' },
    [{ source: NAMES.get('+office'), destination: ['192.0.2.1'] }],
  ],
  [
    { proto: 'icmp', action: 'DROP' },
    [{ action: 'drop', protocol: 'icmp', source: ['0.0.0.0/0'] }],
  ],
  [{ proto: 'ipv6-icmp' }, [{ protocol: 'icmp', source: ['::/0'] }]],
])('translates %j', (fields, equivalents) => {
  expect(translate(fields)).toMatchObject({ equivalents, isWidened: false })
})

test('widens a rule for one type of ICMP only if it accepts', () => {
  expect(translate({ macro: 'Ping' })).toMatchObject({
    equivalents: [{ protocol: 'icmp', source: [] }],
    isWidened: true,
  })
  expect(translate({ macro: 'Ping', action: 'DROP' }).equivalents).toBeNull()
})

test.each([
  { type: 'group', action: 'web' },
  { macro: 'Ceph' },
  { macro: 'SSH', dport: '2222' },
  { proto: 'gre' },
  { proto: 'udp', sport: '53' },
  { iface: 'net1' },
  { source: '+dc/office' },
  { source: '192.0.2.1-192.0.2.9' },
])('has no equivalent for %j', (fields) => {
  expect(translate(fields).equivalents).toBeNull()
})

test('a live firewall gains its address filter without a moment in which it is empty', async ({
  onTestFinished,
}) => {
  const node = await startTestNode()
  const driver = createProxmoxDriver(connectionTo(node))
  onTestFinished(() => driver.close().then(() => node.close()))
  node.plant(100, 'tidy')
  node.editFirewall(100, { ipsets: {} })
  const machine = refTo(100)
  await driver.adoption.mark(machine, [])

  const sends = (source: string) =>
    node.passes(100, { direction: 'out', protocol: 'udp', source, destination: '192.0.2.53' })
  const filter = {
    inbound: 'drop',
    outbound: 'accept',
    rules: [],
    ownAddresses: ['192.0.2.5'],
  } as const
  await driver.firewall.apply(machine, filter, async () => expect(sends('192.0.2.5')).toBe(true))
  expect([sends('192.0.2.5'), sends('192.0.2.6')]).toEqual([true, false])
  expect(Object.keys(node.firewallOf(100).ipsets)).toEqual(['ipfilter-net0'])
})
