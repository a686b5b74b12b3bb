/** Against two models that do no arithmetic: Node's own subnets, and addresses as strings of bits. */
import { BlockList, SocketAddress } from 'node:net'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import {
  BITS,
  formatIp,
  type Ip,
  isSubnetEdge,
  isWholeSubnet,
  parseIp,
  rangeSize,
  subnetAround,
  subnetCount,
  usableInRange,
  usableSubnets,
} from './ip.ts'
import { seeded } from './testing/fuzz.ts'

const bitsOf = ({ family, value }: Ip) => value.toString(2).padStart(BITS[family], '0')
const ipOf = (bits: string): Ip => ({
  family: bits.length === 32 ? 'ipv4' : 'ipv6',
  value: BigInt(`0b${bits}`),
})
const allOfLength = (length: number): string[] =>
  length === 0 ? [''] : allOfLength(length - 1).flatMap((bits) => [`${bits}0`, `${bits}1`])
const isEdge = (bits: string, prefix: number) => /^(00+|11+)$/.test(bits.slice(prefix))

/** Long runs of equal bits, since edges are where arithmetic goes wrong. */
const bitsOfLength = (length: number) =>
  fc
    .tuple(fc.bigInt(0n, 2n ** BigInt(length) - 1n), fc.nat(length), fc.constantFrom('0', '1'))
    .map(([value, kept, fill]) =>
      value.toString(2).padStart(length, '0').slice(0, kept).padEnd(length, fill),
    )
const address = fc.constantFrom(32, 128).chain(bitsOfLength)
const withPrefix = address.chain((bits) => fc.tuple(fc.constant(bits), fc.nat(bits.length)))

test('every spelling of an address gives the same one, which is written canonically', () => {
  const property = fc.property(fc.oneof(fc.ipV4(), fc.ipV6()), (spelled) => {
    const ip = parseIp(spelled)
    const canonical = (text: string) =>
      new SocketAddress({ address: text, family: ip.family }).address
    expect(canonical(formatIp(ip))).toBe(canonical(spelled))
    const host = ip.family === 'ipv4' ? spelled : `[${spelled}]`
    expect(formatIp(ip)).toBe(new URL(`http://${host}`).hostname.replace(/[[\]]/g, ''))
  })
  fc.assert(property, seeded())
})

test('a subnet holds its first and last address, and neither of their neighbours', () => {
  const property = fc.property(withPrefix, ([bits, prefix]) => {
    const ip = ipOf(bits)
    const subnet = new BlockList()
    subnet.addSubnet(formatIp(ip), prefix, ip.family)
    const [first, last] = subnetAround(ip, prefix)
    for (const value of [first.value - 1n, first.value, last.value, last.value + 1n]) {
      if (value < 0n || value >= 2n ** BigInt(bits.length)) continue
      const isInside = subnet.check(formatIp({ ...ip, value }), ip.family)
      expect(isInside).toBe(first.value <= value && value <= last.value)
    }
    expect(rangeSize(first, last)).toBe(subnetCount(prefix, bits.length))
    expect(isSubnetEdge(ip, prefix)).toBe(isEdge(bits, prefix))
    expect(isWholeSubnet(ip, prefix)).toBe(bits.length === 128 && /^00+$/.test(bits.slice(prefix)))
  })
  fc.assert(property, seeded(400))
})

test("a range has every address in it but its gateway and its subnets' edges", () => {
  const property = fc.property(
    address,
    fc.nat(8),
    fc.tuple(fc.nat(63), fc.nat(63), fc.nat(63)),
    (bits, hostBits, [from, to, router]) => {
      const all = allOfLength(6).map((end) => bits.slice(0, -6) + end)
      const prefix = bits.length - hostBits
      const expected = all
        .slice(from, to + 1)
        .filter((one) => one !== all[router] && !isEdge(one, prefix))
      const usable = usableInRange(ipOf(all[from]), ipOf(all[to]), prefix, ipOf(all[router]))
      expect(usable.map(bitsOf)).toEqual(expected)
    },
  )
  fc.assert(property, seeded())
})

test('a block is cut into all of its subnets but the one with the gateway', () => {
  const cut = fc.record({
    block: bitsOfLength(128),
    blockPrefix: fc.nat(122),
    more: fc.nat(6),
    router: bitsOfLength(128),
    isInside: fc.boolean(),
  })
  const property = fc.property(cut, ({ block, blockPrefix, more, router, isInside }) => {
    const start = block.slice(0, blockPrefix)
    const gateway = isInside ? start + router.slice(blockPrefix) : router
    const expected = allOfLength(more)
      .map((end) => start + end)
      .filter((subnet) => !gateway.startsWith(subnet))
      .map((subnet) => subnet.padEnd(128, '0'))
    const usable = usableSubnets(ipOf(block), blockPrefix, blockPrefix + more, ipOf(gateway))
    expect(usable.map(bitsOf)).toEqual(expected)
  })
  fc.assert(property, seeded())
})
