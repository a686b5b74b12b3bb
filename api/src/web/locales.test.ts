import { writeRemote } from '@berth/deploy/testing'
import { expect, test } from 'vitest'
import { startSite, writeHost } from './testing/site.ts'

test('serves several namespaces at once, and only known ones', async () => {
  const { app, root } = await startSite()
  writeHost(root)
  writeRemote(root, 'ipam')
  const reply = await app.inject(
    '/locales/locale.json?locale=en_US+en+..&namespace=shell%2Bipam.nav+../host+nothing&hash=1',
  )

  expect(reply.json()).toEqual({
    en_US: { shell: { menu: { logOut: 'Log out' } }, 'ipam.nav': { label: 'ipam' } },
  })
  expect(reply.headers['cache-control']).toBe('public, max-age=3600')
})

test("a remote's text comes from the version that the tab loaded", async () => {
  const { app, root } = await startSite()
  const title = async (versions: string) =>
    (
      await app.inject(`/locales/locale.json?locale=en_US&namespace=ipam&versions=${versions}`)
    ).json().en_US.ipam.title
  const first = writeRemote(root, 'ipam')
  await title('')
  writeRemote(root, 'ipam', { text: 'second' })

  expect(await title(`admin@1.0.0+ipam@${first.version}`)).toBe('first')
  expect(await title('')).toBe('second')
  const pinned = `/locales/locale.json?locale=en_US&namespace=ipam&versions=ipam@${first.version}`
  expect((await app.inject(pinned)).headers['cache-control']).toContain('immutable')
})

test('texts that cannot be read are a failure that no cache keeps, and spare the page', async () => {
  const { app, root, open } = await startSite()
  writeHost(root)
  const files = { 'locales/en_US/ipam.nav.json': '{"label":7}' }
  const { version } = writeRemote(root, 'ipam', { files })

  for (const query of [`ipam.nav&versions=ipam@${version}`, 'ipam&versions=ipam@9.0.0']) {
    const reply = await app.inject(`/locales/locale.json?locale=en_US&namespace=${query}`)
    expect([reply.statusCode, reply.headers['cache-control']]).toEqual([503, 'no-store'])
  }
  expect((await open('/ipam', 'as=customer')).boot.translations).toMatchObject({
    ipam: { title: 'first' },
    'ipam.nav': {},
  })
})

test.each([
  ['namespace=ui', { locale: ['This field is required.'] }],
  [
    `locale=en_US&namespace=${[...Array(51).keys()].join('+')}`,
    { namespace: ['Must have at most 50 names.'] },
  ],
])('names the field at fault (%#)', async (query, errors) => {
  const reply = await (await startSite()).app.inject(`/locales/locale.json?${query}`)

  expect([reply.statusCode, reply.json().errors]).toEqual([422, errors])
})
