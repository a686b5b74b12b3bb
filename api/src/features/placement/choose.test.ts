import { GIB } from '@berth/contracts'
import { seeded } from '@berth/contracts/fuzz'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { type Candidate, type Needs, obstacleOn, rank } from './choose.ts'

const gib = (min: number, max: number) => fc.integer({ min, max }).map((size) => size * GIB)
const rarely = fc.nat(7).map((roll) => roll === 7)

const locations = fc.uniqueArray(
  fc.record<Candidate>({
    id: fc.integer({ min: 1, max: 50 }),
    name: fc.constant('node'),
    isDown: rarely,
    cores: fc.option(fc.integer({ min: 2, max: 8 })),
    memory_capacity: gib(4, 16),
    memory_allocated: gib(0, 6),
    disk_capacity: gib(20, 100),
    disk_allocated: gib(0, 25),
    template: fc.option(
      fc.record({ uuid: fc.uuid(), name: fc.constant('Debian'), disk: gib(1, 4) }),
    ),
    vlans: fc.array(fc.record({ ipv4: fc.nat(4), ipv6: fc.nat(4) }), { maxLength: 3 }),
    hasChosenAddresses: rarely.map((is) => !is),
    isVmidTaken: rarely,
  }),
  { selector: ({ id }) => id, maxLength: 8 },
)
const orders = fc.record<Needs>({
  cpu: fc.integer({ min: 1, max: 4 }),
  memory: gib(1, 6),
  disk: gib(2, 20),
  ipv4_count: fc.option(fc.nat(2)),
  ipv6_count: fc.option(fc.nat(2)),
})

const freeMemory = (node: Candidate) => node.memory_capacity - node.memory_allocated

/** The rule as the manual states it. */
function fits(node: Candidate, needs: Needs) {
  const vlans = [...node.vlans, { ipv4: 0, ipv6: 0 }]
  return (
    !node.isDown &&
    !node.isVmidTaken &&
    node.hasChosenAddresses &&
    needs.disk >= (node.template?.disk ?? Infinity) &&
    needs.cpu <= (node.cores ?? Infinity) &&
    needs.memory <= freeMemory(node) &&
    node.disk_allocated + needs.disk <= node.disk_capacity &&
    vlans.some(
      ({ ipv4, ipv6 }) => ipv4 >= (needs.ipv4_count ?? 0) && ipv6 >= (needs.ipv6_count ?? 0),
    )
  )
}

test('every node that fits is ranked, and every other has a reason', () => {
  const seen = new Set<string | null>()
  fc.assert(
    fc.property(locations, orders, (nodes, needs) => {
      expect(new Set(rank(nodes, needs))).toEqual(
        new Set(nodes.filter((node) => fits(node, needs))),
      )
      for (const node of nodes)
        seen.add(obstacleOn(node, needs)?.replace(/ \d+( \w*B)?/, ' N') ?? null)
    }),
    seeded(300),
  )
  expect(seen).toEqual(
    new Set([
      null,
      'node cannot be reached.',
      'node has no such template.',
      'node already has a VM with this VMID.',
      'Debian needs a disk of at least N.',
      'node has only N cores.',
      'node has only N of memory left.',
      'node has only N of disk left.',
      'The chosen addresses are not all free on node.',
      'node has too few free IPv4 addresses.',
      'node has too few free IPv6 addresses.',
      'node has no VLAN with enough free addresses of both families.',
    ]),
  )
})

test('the most free memory comes first, then the oldest node, however the nodes are listed', () => {
  fc.assert(
    fc.property(locations, orders, (nodes, needs) => {
      const ranked = rank(nodes, needs)
      expect(rank(nodes.toReversed(), needs)).toEqual(ranked)
      for (const [index, next] of ranked.slice(1).entries()) {
        const better = ranked[index]
        expect(freeMemory(better)).toBeGreaterThanOrEqual(freeMemory(next))
        if (freeMemory(better) === freeMemory(next)) expect(better.id).toBeLessThan(next.id)
      }
    }),
    seeded(300),
  )
})
