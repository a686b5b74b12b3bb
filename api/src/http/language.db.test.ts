import { expect } from 'vitest'
import { Client, test, unique } from '../testing/index.ts'

test('messages are German for a request that names the language, and only for that', async ({
  admin,
}) => {
  const page = new Client(admin.origin, { 'x-berth-language': 'de_DE' })
  const script = new Client(admin.origin, { 'accept-language': 'de' })
  for (const client of [page, script]) {
    for (const [name, value] of admin.cookies) client.cookies.set(name, value)
  }
  const short_code = unique('fra')
  const location = { short_code, description: 'Signed in' }
  expect(await page.ok('POST', '/api/admin/locations', location)).toMatchObject(location)

  expect((await page.send('POST', '/api/admin/locations', location)).body).toEqual({
    code: 'invalid',
    message: 'short_code: Ein anderer Standort hat dieses Kürzel.',
    errors: { short_code: ['Ein anderer Standort hat dieses Kürzel.'] },
  })
  expect((await page.send('GET', '/api/admin/nodes/999999')).body).toEqual({
    code: 'not_found',
    message: 'Diesen Knoten gibt es nicht.',
  })
  expect(await script.invalid('POST', '/api/admin/locations', location)).toEqual({
    short_code: 'Another location has this code.',
  })

  const entries = `/api/admin/activity?filter[*]=${short_code}`
  const [english] = await script.get(entries)
  expect(english.summary).toBe(`Created the location ${short_code}`)
  expect(await page.get(entries)).toEqual([
    { ...english, summary: `Standort ${short_code} erstellt` },
  ])
})
