import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { firewallRuleInput, networkList, portList, sshLostBy, validate } from './index.ts'
import { seeded } from './testing/fuzz.ts'

const SSH = { direction: 'in', action: 'accept', protocol: 'tcp', ports: '22' }

test.for([
  ['80, 443', ['80', '443']],
  [' 8000-8100;8000:8100 ', ['8000-8100']],
  ['8000 – 8100\r\n022', ['8000-8100', '22']],
  ['８０，４４３、５３\u200B', ['80', '443', '53']],
  ['1 : 65535, 7-7,', ['1-65535', '7']],
  [
    ['22', '80 81'],
    ['22', '80', '81'],
  ],
  ['1\t\t:\n 2   3', ['1-2', '3']],
  ['Any', []],
])('the ports %j are read as %j', ([typed, value]) => {
  expect(validate(portList(), typed)).toEqual({ ok: true, value })
})

test.for([
  ['192.0.2.77/24 , 192.0.2.0 / 24', ['192.0.2.0/24']],
  ['192.0.2.7/32\r\n１９８。５１。１００。１', ['192.0.2.7', '198.51.100.1']],
  ['2001:DB8:0:0::AB/64 [2001:0db8::1]', ['2001:db8::/64', '2001:db8::1']],
  ['::1 ::2', ['::1', '::2']],
  ['203.0.113.5/0', ['0.0.0.0/0']],
])('the addresses %j are read as %j', ([typed, value]) => {
  expect(validate(networkList(), typed)).toEqual({ ok: true, value })
})

test.for([
  [{ ports: '0' }, 'ports', 'ports run from 1 to 65535'],
  [{ ports: '80-65536' }, 'ports', 'ports run from 1 to 65535'],
  [{ ports: '90-80' }, 'ports', 'write 80-90'],
  [{ ports: '22,http' }, 'ports', '“http” is not a port'],
  [{ ports: '1-2 3-4 5-6 7-8 9-10 11-12 13-14 15-16' }, 'ports', 'at most 15 ports'],
  [{ protocol: 'icmp' }, 'ports', 'Only TCP and UDP'],
  [{ source: '192.0.2.1, 2001:db8::1' }, 'source', 'all IPv4 or all IPv6'],
  [{ source: '192.0.2.1', destination: '::/0' }, 'destination', 'both IPv4 or both IPv6'],
  [{ source: '192.0.2.0/33' }, 'source', 'at most 32'],
  [{ source: '+office' }, 'source', '“+office” is not an IP address'],
  [{ source: '192.0.2.1-192.0.2.9' }, 'source', 'is not an IP address'],
  [{ source: Array.from({ length: 11 }, (_, host) => `::${host}`) }, 'source', 'at most 10'],
  [{ source: '1'.repeat(100_000) }, 'source', 'at most 1000 characters'],
  [{ comment: 'a\u0000b' }, 'comment', 'control characters'],
])('a bad rule is refused on its field (%#)', ([changes, field, words]) => {
  expect(validate(firewallRuleInput, { ...SSH, ...changes }).errors).toEqual({
    [field]: [expect.stringContaining(words)],
  })
})

test('a rule that was read once reads the same again', () => {
  const networks = (address, bits) =>
    fc.array(
      fc.tuple(address, fc.nat(bits)).map((parts) => parts.join('/')),
      { maxLength: 10 },
    )
  fc.assert(
    fc.property(fc.oneof(networks(fc.ipV4(), 32), networks(fc.ipV6(), 128)), (source) => {
      const read = validate(firewallRuleInput, { ...SSH, source })
      expect(read.ok).toBe(true)
      expect(validate(firewallRuleInput, read.value)).toEqual(read)
    }),
    seeded(500),
  )
})

describe('the SSH warning', () => {
  const rule = (changes = {}) => validate(firewallRuleInput, { ...SSH, ...changes }).value
  const open = { inbound_policy: 'accept', rules: [] }
  const closedBut = (...rules) => ({ inbound_policy: 'drop', rules })

  test('heeds order, and the families that the server has', () => {
    const own = ['192.0.2.10']
    const block = rule({ action: 'reject', ports: '1-1024' })
    expect(sshLostBy(open, closedBut(rule(), block), own)).toBe('none')
    expect(sshLostBy(open, closedBut(block, rule()), own)).toBe('all')
    const ipv4Only = closedBut(rule({ source: '0.0.0.0/0' }))
    expect(sshLostBy(open, ipv4Only, own)).toBe('none')
    expect(sshLostBy(open, ipv4Only, [...own, '2001:db8::/64'])).toBe('some')
    expect(sshLostBy(closedBut(), closedBut(block), own)).toBe('none')
  })

  test('agrees with trying every sender and receiver', () => {
    // Networks lie within the first 16 addresses, so a 17th stands for all the others.
    const network = fc
      .tuple(fc.nat(15), fc.integer({ min: 28, max: 32 }))
      .map(([host, prefix]) => `10.0.0.${host}/${prefix}`)
    const action = fc.constantFrom('accept', 'drop', 'reject')
    const anyRule = fc
      .record({
        direction: fc.constantFrom('in', 'in', 'out'),
        action,
        traffic: fc.constantFrom(
          'tcp 22',
          'tcp 20-25,80',
          'tcp 23',
          'tcp',
          'udp 22',
          'any',
          'icmp',
        ),
        source: fc.array(network, { maxLength: 2 }),
        destination: fc.array(network, { maxLength: 1 }),
        enabled: fc.constantFrom(true, true, false),
      })
      .map(({ traffic, ...rest }) => {
        const [protocol, ports] = traffic.split(' ')
        const hitsSsh = ['tcp 22', 'tcp 20-25,80', 'tcp', 'any'].includes(traffic)
        return { ...rule({ ...rest, protocol, ports }), hitsSsh }
      })
    const filter = fc.record({ inbound_policy: action, rules: fc.array(anyRule, { maxLength: 6 }) })

    const lists = (networks, host) =>
      networks.length === 0 ||
      networks.some((text) => {
        const [base, prefix = 32] = text.slice('10.0.0.'.length).split('/')
        return host >> (32 - prefix) === base >> (32 - prefix)
      })
    const admits = ({ rules, inbound_policy }, [from, to]) =>
      (rules
        .filter(({ enabled, direction, hitsSsh }) => enabled && direction === 'in' && hitsSsh)
        .find(({ source, destination }) => lists(source, from) && lists(destination, to))?.action ??
        inbound_policy) === 'accept'
    const pairs = [3, 8, 9].flatMap((to) => Array.from({ length: 17 }, (_, from) => [from, to]))

    const seen = new Set()
    fc.assert(
      fc.property(filter, filter, (before, after) => {
        const isLost = pairs.some((pair) => admits(before, pair) && !admits(after, pair))
        const loss = pairs.some((pair) => admits(after, pair)) ? 'some' : 'all'
        const expected = isLost ? loss : 'none'
        seen.add(expected)
        expect(sshLostBy(before, after, ['10.0.0.3', '10.0.0.8/31'])).toBe(expected)
      }),
      seeded(500),
    )
    expect(seen.size).toBe(3)
  })
})
