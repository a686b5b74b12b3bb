import { join } from 'node:path'
import { openBucket, Store } from '@berth/deploy'
import { publish } from '@berth/deploy/operations'
import { type BuildOptions, temporaryFolder, writeFiles, writeRemote } from '@berth/deploy/testing'
import { expect, test } from 'vitest'
import { startSite, writeHost } from './testing/site.ts'

/** A panel that bundles `servers`, with `reports` written into its environment's file. */
async function withReports(options: BuildOptions, remotesUrl?: URL) {
  const [root, store] = [temporaryFolder(), temporaryFolder()]
  writeHost(root)
  writeRemote(root, 'servers')
  const { folder } = writeRemote(temporaryFolder(), 'reports', options)
  const { version, hash } = await publish(new Store(openBucket(store, {})), folder, '2.0.0')
  const file = JSON.stringify({ remotes: { reports: { version, hash } } })
  writeFiles(join(store, 'environments'), { 'staging.json': file })
  return startSite({ root, store, environment: 'staging', remotesUrl })
}

test('a refused remote keeps its free paths, has no code to fetch, and only admins learn why', async () => {
  const paths = ['/reports', '/servers', '/auth/login']
  const routes = paths.map((path) => ({ path, role: 'user' as const, module: 'page' }))
  const { open } = await withReports({ routes }, new URL('https://cdn.example.com/remotes/'))
  const [customer, admin] = [await open('/reports', 'as=customer'), await open('/', 'as=admin')]

  expect(customer.boot.remotes[0]).toMatchObject({
    name: 'reports',
    entry: '',
    refusal: '',
    declaration: { routes: [{ path: '/reports' }] },
  })
  expect(customer.preloads).toEqual([])
  expect(customer.headers['content-security-policy']).not.toContain('cdn.example.com')
  expect(admin.boot.remotes[0]?.refusal).toContain('One path has two owners')
  expect((await open('/servers', 'as=customer')).preloads[0]).toContain('/remotes/servers/')
})

test("with a public address, the policy allows a pinned version's folder there and no more", async () => {
  const { open } = await withReports({}, new URL('https://cdn.example.com/remotes/'))
  const { boot, preloads, headers } = await open('/reports', 'as=customer')
  const folder = 'https://cdn.example.com/remotes/reports/2.0.0/'

  expect(preloads).toEqual([`${folder}remoteEntry.js`, `${folder}pages/page.js`])
  expect(boot.remotes[1]?.entry).toMatch(/^\/remotes\/servers\//)
  expect(boot.translations.reports).toEqual({ title: 'first' })
  expect(headers['content-security-policy']).toContain(`script-src 'self' ${folder}; `)
  expect(headers['content-security-policy']).toContain(`connect-src 'self' ${folder}; `)
  expect((await open('/auth/login')).headers['content-security-policy']).not.toContain('cdn')
})
