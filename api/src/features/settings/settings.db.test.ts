import { gzipSync } from 'node:zlib'
import { expect } from 'vitest'
import { addUser, Client, test } from '../../testing/index.ts'
import { VERSION } from '../../version.ts'

const SETTINGS = '/api/admin/settings'
const BULK = `${SETTINGS}/bulk`
const LOGO = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8"><circle r="4"/></svg>'

test('settings are saved together, announced to customers, and reset one by one', async ({
  admin,
}) => {
  const defaults = await admin.get(SETTINGS)
  expect(defaults).toMatchObject({
    app_name: 'Berth',
    theme: 'light',
    version: VERSION,
    customized: [],
  })
  const { client: customer } = await addUser(admin)
  const stream = await customer.listen()

  const settings = {
    app_name: ' Tide ',
    theme: 'dark',
    billing_url: 'example.com:8443/bills',
    logo_svg: `<?xml version="1.0"?>\r\n${LOGO}`,
  }
  const saved = await admin.ok('POST', BULK, { settings })
  expect(saved).toMatchObject({
    app_name: 'Tide',
    logo_svg: LOGO,
    logo_type: 'svg',
    favicon_type: 'default',
    customized: ['app_name', 'logo_svg', 'theme', 'billing_url'],
  })
  expect((await customer.send('GET', '/api/branding')).body).toMatchObject({
    data: { app_name: 'Tide', logo_svg: LOGO },
    site: { theme: 'dark', billing_url: 'https://example.com:8443/bills', community_url: null },
  })
  await expect.poll(() => stream.changes).toContainEqual({ resource: 'settings' })
  stream.close()

  expect(await admin.ok('POST', BULK, { settings })).toEqual(saved)
  expect(await admin.ok('POST', `${SETTINGS}/logo_svg/reset`)).toMatchObject({
    app_name: 'Tide',
    logo_svg: null,
    logo_type: 'default',
  })
  expect(
    await admin.ok('POST', BULK, { settings: { app_name: ' ', theme: null, billing_url: '' } }),
  ).toEqual(defaults)
  expect((await admin.send('POST', `${SETTINGS}/version/reset`)).status).toBe(404)

  const entries = await admin.get('/api/admin/activity?filter[event]=settings.update')
  expect(entries.map(({ summary }) => summary)).toEqual([
    'Reset the app name, default theme and billing link',
    'Reset the logo',
    'Changed the app name, logo, default theme and billing link',
  ])
})

test('a refusal names each bad key, and saves none of the good ones', async ({ admin }) => {
  const before = await admin.get(SETTINGS)
  const refused = (settings) =>
    admin.invalid('POST', BULK, { settings: { app_name: 'Tide', ...settings } })
  expect(
    await refused({
      theme: 'sepia',
      billing_url: 'javascript:run()',
      community_url: 'https://me:secret@example.com',
      logo_svg: gzipSync(LOGO).toString(),
      favicon_svg: '\u0089PNG\r\n',
      colour: 'red',
    }),
  ).toEqual({
    'settings.theme': 'Must be one of: light, dark, system.',
    'settings.billing_url': expect.stringContaining('Must be a web address'),
    'settings.community_url': expect.stringContaining('user name or password'),
    'settings.logo_svg': expect.stringContaining('.svgz'),
    'settings.favicon_svg': 'This is a PNG image. Export the image as plain SVG.',
    'settings.colour': expect.stringContaining('There is no such setting'),
  })
  expect(
    await refused({ logo_svg: '<svg>\n<script/></svg>', favicon_svg: '<svg onload="run()"/>' }),
  ).toEqual({
    'settings.logo_svg': 'Line 2: <script> is a script.',
    'settings.favicon_svg': 'Line 1: The attribute onload of <svg> is an event handler.',
  })
  expect(await admin.get(SETTINGS)).toEqual(before)
})

test('a browser downloads a logo once, and cannot run it', async ({ panel, admin }) => {
  const visitor = new Client(panel.url)
  const { logo_url } = await admin.ok('POST', BULK, { settings: { logo_svg: LOGO } })
  const image = await visitor.fetch(logo_url)
  expect(await image.text()).toBe(LOGO)
  expect(Object.fromEntries(image.headers)).toMatchObject({
    'content-type': 'image/svg+xml',
    'cache-control': expect.stringContaining('immutable'),
    'content-security-policy': expect.stringMatching(/^default-src 'none';.*sandbox$/),
  })
  expect(image.headers.getSetCookie()).toEqual([])

  const headers = {
    'if-none-match': (await visitor.send('GET', '/api/branding')).headers.get('etag'),
  }
  expect((await visitor.fetch('/api/branding', { headers })).status).toBe(304)

  const next = await admin.ok('POST', BULK, { settings: { logo_svg: LOGO.replace('4', '3') } })
  expect(next.logo_url).not.toBe(logo_url)
  expect((await visitor.fetch('/api/branding', { headers })).status).toBe(200)
  expect((await visitor.fetch(logo_url)).headers.get('cache-control')).toBe('no-store')
})
