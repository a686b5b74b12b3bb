import { describe, expect } from 'vitest'
import { Client, test, unique } from '../testing/index.ts'

const LOCATIONS = '/api/admin/locations'

async function post(admin: Client, body: string, type = 'application/json') {
  const response = await admin.fetch(LOCATIONS, {
    method: 'POST',
    body,
    headers: { 'content-type': type },
  })
  return { status: response.status, ...(await response.json()) }
}

describe('a request body', () => {
  test('may start with a byte order mark, and carry fields that Berth does not know', async ({
    admin,
  }) => {
    const reply = await post(admin, `\uFEFF{"short_code":" bom ","id":777,"__proto__":{"x":1}}\r\n`)
    expect(reply.data).toMatchObject({ short_code: 'bom', description: null })
    expect(reply.data.id).not.toBe(777)
  })

  test('is refused with its cause', async ({ admin }) => {
    const cases = [
      ['{"short_code": "secret" oops', 400, 'The body is not valid JSON at position 24.'],
      ['"text"', 422, 'body: Must be an object.'],
      ['[]', 422, 'short_code: This field is required.'],
      ['', 422, 'short_code: This field is required.'],
      ['{"short_code":5}', 422, 'short_code: Must be text.'],
      ['{"short_code":"a\\u0000b"}', 422, 'short_code: Must not contain control characters.'],
      ['{"short_code":"a\\ud800"}', 422, 'short_code: Must not contain control characters.'],
    ] as const
    for (const [body, status, message] of cases) {
      expect(await post(admin, body)).toMatchObject({ status, message })
    }
    expect(await post(admin, 'short_code=x', 'application/x-www-form-urlencoded')).toMatchObject({
      status: 415,
      message: expect.stringContaining('must be JSON'),
    })
  })
})

describe('a list', () => {
  test('pages, sorts and links', async ({ admin }) => {
    const tag = unique('page')
    for (const name of ['b', 'C', 'a'])
      await admin.ok('POST', LOCATIONS, { short_code: `${tag}-${name}` })
    const { body } = await admin.send('GET', `${LOCATIONS}/?filter%5B*%5D=${tag}&per_page=2`)

    expect(body.data.map(({ short_code }) => short_code.at(-1))).toEqual(['a', 'b'])
    expect(body.meta.pagination).toMatchObject({
      total: 3,
      count: 2,
      per_page: 2,
      current_page: 1,
      total_pages: 2,
    })
    const last = (await admin.send('GET', body.meta.pagination.links.next)).body
    expect(last.data).toMatchObject([{ short_code: `${tag}-C` }])
    expect(Object.keys(last.meta.pagination.links)).toEqual(['previous'])
    expect(await admin.get(`${LOCATIONS}?page=9`)).toEqual([])
  })

  test('has 50 rows to a page, and at most 100', async ({ admin }) => {
    const perPage = async (query) =>
      (await admin.send('GET', LOCATIONS + query)).body.meta.pagination.per_page
    expect([
      await perPage(''),
      await perPage('?per_page='),
      await perPage('?per_page=999999'),
    ]).toEqual([50, 50, 100])
  })

  test('searches for text as text, in any case', async ({ admin }) => {
    const description = `Zürich_'); drop table users; -- \\ <b>`
    await admin.ok('POST', LOCATIONS, { short_code: 'zrh', description })
    const search = (text) => admin.get(`${LOCATIONS}?filter[*]=${encodeURIComponent(text)}`)

    for (const text of [description, "H_')", '\\', 'ZÜRICH'])
      expect(await search(text), text).toMatchObject([{ description }])
    for (const text of ['z_rich', 'z.rich', '***=[', 'z%'])
      expect(await search(text), text).toEqual([])
  })

  test('refuses what it cannot honour', async ({ admin }) => {
    expect(await admin.send('GET', `${LOCATIONS}?filter[colour]=red`)).toMatchObject({
      status: 400,
      body: { message: 'This list has no filter[colour].' },
    })
    expect(await admin.invalid('GET', `${LOCATIONS}?page=0&sort=id;drop&filter[*]=%00`)).toEqual({
      page: 'Must be at least 1.',
      sort: expect.stringContaining('Must be one of: short_code'),
      'filter[*]': 'Must not contain control characters.',
    })
  })
})

test('an id that cannot exist is 404, and a broken address 400', async ({ admin }) => {
  for (const id of ['0', '-1', '1.5', 'abc', '99999999999999999999']) {
    expect(await admin.send('GET', `${LOCATIONS}/${id}`)).toMatchObject({
      status: 404,
      body: { message: 'There is no such location.' },
    })
  }
  expect(await admin.send('GET', `${LOCATIONS}/%E0%A4%A`)).toMatchObject({
    status: 400,
    body: { code: 'bad_request' },
  })
})

test('health, readiness and branding need no sign-in', async ({ panel }) => {
  const visitor = new Client(panel.url)
  expect((await visitor.send('GET', '/healthz')).body).toEqual({ status: 'alive' })
  expect((await visitor.send('GET', '/readyz')).body).toEqual({ status: 'ready' })
  expect((await visitor.send('GET', '/api/metrics')).status).toBe(404)
  expect(await visitor.get('/api/branding')).toEqual({
    app_name: 'Berth',
    logo_svg: null,
    favicon_svg: null,
    logo_type: 'default',
    favicon_type: 'default',
    logo_url: null,
    favicon_url: null,
  })
})
