import * as contracts from '@berth/contracts'
import { damaged, seeded } from '@berth/contracts/fuzz'
import fc from 'fast-check'
import { expect } from 'vitest'
import { test } from '../testing/index.ts'

const SAMPLES = [
  '1',
  '-name',
  'Wéb (1)',
  '192.0.2.10/24',
  '[2001:db8::1]:22',
  'bc:24:11',
  '0b1f7c1e-5d0b-4c57-9a53-0d6a4f0e7b21',
  '2026-01-31T23:30:00.5+14:00',
  '2026-01-31T23:30:00-23:59',
]

/** Every list whose address this site can fill. */
async function listsOf(site) {
  const server = await site.install()
  const ids = { ':server': server.uuid, ':node': site.node.id, ':pool': site.pool.id }
  return Object.values(contracts)
    .filter(({ method, query }) => method === 'GET' && query?.entries?.page)
    .map(({ path, query }) => ({ path: path.replace(/:\w+/g, (id) => ids[id] ?? id), query }))
    .filter(({ path }) => !path.includes(':'))
}

test('each list can be searched in each of its orders', async ({ admin, site }) => {
  for (const { path } of await listsOf(site)) {
    // The refusal of a wrong order names the right ones.
    const orders = (await admin.send('GET', `${path}?sort=x`)).body.message.match(/-\w+/g) ?? []
    expect(orders, path).not.toEqual([])
    for (const sort of orders) {
      expect(
        (await admin.send('GET', `${path}?filter[*]=e&sort=${sort}`)).status,
        `${path} ${sort}`,
      ).toBe(200)
    }
  }
})

test('no query makes a list fail: it is answered, or refused by name', async ({ admin, site }) => {
  const parameters = (await listsOf(site)).flatMap(({ path, query }) =>
    Object.entries(query.entries).map(([name, field]) => ({ path, name, field })),
  )
  expect(parameters.length).toBeGreaterThan(100)

  // Most text never passes its contract, and only what passes can reach the database.
  const value = fc.oneof(damaged(SAMPLES), fc.constantFrom(...SAMPLES))
  const query = fc
    .tuple(fc.noBias(fc.constantFrom(...parameters)), value)
    .filter(([{ field }, text]) => text.trim() !== '' && contracts.validate(field, text).ok)
  const property = fc.asyncProperty(query, async ([{ path, name }, text]) => {
    const { status, body } = await admin.send(
      'GET',
      `${path}?${new URLSearchParams({ [name]: text })}`,
    )
    if (status === 422) expect(Object.keys(body.errors)).toEqual([name])
    else expect([200, 404], `${path} ${name}`).toContain(status)
  })
  await fc.assert(property, seeded(120))
})
