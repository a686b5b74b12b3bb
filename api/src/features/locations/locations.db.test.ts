import { expect } from 'vitest'
import { settled, test } from '../../testing/index.ts'

const LOCATIONS = '/api/admin/locations'

test('locations are counted, searched and sorted, and keep their codes unique', async ({
  admin,
  site,
}) => {
  const codes = async (query: string) =>
    (await admin.get(`${LOCATIONS}?${query}`)).map(({ short_code }) => short_code)
  const used = site.location
  const server = await site.create()
  const ams = await admin.ok('POST', LOCATIONS, { short_code: ' AMS-1 ', description: '100% wind' })

  expect(await admin.get(`${LOCATIONS}?sort=-servers_count`)).toEqual([
    { ...used, nodes_count: 1, servers_count: 1 },
    { id: ams.id, short_code: 'AMS-1', description: '100% wind', nodes_count: 0, servers_count: 0 },
  ])
  expect(await codes('filter[*]=%25')).toEqual(['AMS-1'])
  expect(await codes('filter[short_code]=ams')).toEqual(['AMS-1'])
  expect(await codes('filter[short_code]=wind')).toEqual([])
  expect(await codes('per_page=1&page=2')).toEqual([used.short_code])

  for (const [short_code, problem] of [
    ['ams-1', 'Another location has this code.'],
    ['a'.repeat(61), 'Must be at most 60 characters.'],
  ]) {
    expect(await admin.invalid('PUT', `${LOCATIONS}/${used.id}`, { short_code })).toEqual({
      short_code: problem,
    })
  }
  expect(await admin.ok('PUT', `${LOCATIONS}/${ams.id}`, { short_code: 'ams-1' })).toEqual({
    ...ams,
    short_code: 'ams-1',
  })

  expect(await admin.conflict('DELETE', `${LOCATIONS}/${used.id}`)).toContain(site.node.name)
  await admin.ok('DELETE', `${LOCATIONS}/${ams.id}`)
  expect((await admin.send('PUT', `${LOCATIONS}/${ams.id}`, ams)).status).toBe(404)
  await settled(admin, server)
})
