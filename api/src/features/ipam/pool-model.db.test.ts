/** Random additions to a pool, against a model that lists each of 32 addresses in each family. */
import { seeded } from '@berth/contracts/fuzz'
import fc from 'fast-check'
import { expect } from 'vitest'
import { test, unique } from '../../testing/index.ts'

const BITS = { ipv4: 32, ipv6: 128 }
const PLACES = Array.from({ length: 32 }, (_, place) => place)

const place = fc.noBias(fc.nat(31))
const addition = fc.record({
  kind: fc.constantFrom('one', 'one', 'range', 'subnets'),
  family: fc.constantFrom('ipv4', 'ipv6', 'ipv6'),
  at: fc.oneof(place, fc.constantFrom(0, 8, 16, 24)),
  length: fc.nat(12),
  size: fc.constantFrom(1, 2, 4, 8, 16),
  gateway: place,
})

const spell = (family: string, at: number) =>
  family === 'ipv4' ? `192.0.2.${at}` : `2001:db8::1${at.toString(16).padStart(2, '0')}`
const prefixOf = (family: string, size: number) => BITS[family] - Math.log2(size)

/** The request, and the places that each entry of it would take up. */
function plan({ kind, at, length, size, gateway, ...given }) {
  const family = kind === 'subnets' ? 'ipv6' : given.family
  const subnetOf = (one: number, count = size) =>
    PLACES.filter((other) => Math.floor(other / count) === Math.floor(one / count))
  const isEdge = (one: number) => size > 2 && [subnetOf(one)[0], subnetOf(one).at(-1)].includes(one)
  const body = { cidr: prefixOf(family, size), gateway: spell(family, gateway) }

  if (kind === 'range') {
    const places = PLACES.slice(at, at + length + 1)
    const [starting_address, ending_address] = [at, places.at(-1)].map((end) => spell(family, end))
    const entries = places.filter((one) => one !== gateway && !isEdge(one)).map((one) => [one])
    const range = { is_bulk_action: true, starting_address, ending_address }
    return { family, path: 'addresses', body: { ...body, ...range }, entries }
  }
  if (kind === 'subnets') {
    const block = subnetOf(at, 16)
    const count = Math.max(4, size)
    const subnets = block.filter((one) => one % count === 0).map((one) => subnetOf(one, count))
    const cut = {
      address: spell(family, block[0]),
      cidr: 124,
      subnet_cidr: prefixOf(family, count),
    }
    const entries = subnets.filter((subnet) => !subnet.includes(gateway))
    return { family, path: 'subnets', body: { ...body, ...cut }, entries }
  }
  const isSubnet = family === 'ipv6' && size > 2 && at % size === 0
  const isUsable = at !== gateway && !(family === 'ipv4' && isEdge(at))
  const entries = isUsable ? [isSubnet ? subnetOf(at) : [at]] : []
  return { family, path: 'addresses', body: { ...body, address: spell(family, at) }, entries }
}

test('a pool takes every entry that overlaps none of its own, and no other', async ({ admin }) => {
  const property = fc.asyncProperty(fc.array(addition, { minLength: 6 }), async (additions) => {
    const { id } = await admin.ok('POST', '/api/admin/address-pools', { name: unique('pool') })
    const poolPath = `/api/admin/address-pools/${id}`
    const taken = { ipv4: new Set(), ipv6: new Set() }
    const listed: string[] = []

    for (const one of additions) {
      const { family, path, body, entries } = plan(one)
      const fresh = entries.filter((places) => places.every((at) => !taken[family].has(at)))
      const reply = await admin.send('POST', `${poolPath}/${path}`, body)
      if (one.kind === 'one' && fresh.length === 0) expect(reply.status).toBe(422)
      else expect(reply.body).toMatchObject({ data: { created: fresh.length } })
      for (const at of fresh.flat()) taken[family].add(at)
      listed.push(...fresh.map(([first]) => spell(family, first)))
    }
    const rows = await admin.get(`${poolPath}/addresses?per_page=100`)
    expect(rows.map(({ address }) => address).sort()).toEqual(listed.sort())
  })
  await fc.assert(property, seeded(8))
})
