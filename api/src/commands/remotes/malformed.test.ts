import { readdirSync, writeFileSync } from 'node:fs'
import { openBucket, Store } from '@berth/deploy'
import { type BuildOptions, temporaryFolder, writeRemote } from '@berth/deploy/testing'
import { expect, test } from 'vitest'
import { startSite } from '../../web/testing/site.ts'
import { openWorkshop } from './testing/workshop.ts'

/** Is refused by `publish`, then gets into the store and the environment's file all the same. */
async function forced(options: BuildOptions, cause: string) {
  const { berth, store, ok, refused, fileOf } = openWorkshop({ BERTH_ENVIRONMENT: 'staging' })
  const { folder, manifest, hash } = writeRemote(temporaryFolder(), 'reports', options)
  expect(await refused('publish', folder)).toContain(cause)
  expect(readdirSync(store)).toEqual([])

  const build = { manifest, bucket: openBucket(folder, {}), prefix: '' }
  await new Store(openBucket(store, {})).publish(build, '1.0.0')
  for (const name of ['staging', 'production']) await ok(`create ${name}`)
  const remotes = { reports: { version: '1.0.0', hash } }
  writeFileSync(fileOf('production'), JSON.stringify({ remotes }))
  const { open } = await startSite({ root: berth, store, environment: 'production' })
  return { refused, page: await open('/ipam', 'as=admin') }
}

test('an entry without a hash is refused at each step, and fails alone', async () => {
  const cause = 'reports 1.0.0 needs main.js, but lists no hash'
  const { refused, page } = await forced({ entry: 'main.js' }, cause)

  expect(await refused('pin reports@1.0.0')).toContain(cause)
  expect(page.boot.remotes).toMatchObject([
    { name: 'admin', entry: expect.stringContaining('remoteEntry.js') },
    { name: 'ipam', entry: expect.stringContaining('remoteEntry.js') },
    { name: 'reports', entry: '', refusal: expect.stringContaining(cause) },
  ])
})

test('malformed translations are not published, and cost a panel only those texts', async () => {
  const file = 'locales/en_US/reports.nav.json'
  const { page } = await forced({ files: { [file]: '{"label": 1}' } }, `${file}: label`)

  expect(page.statusCode).toBe(200)
  expect(page.boot.translations['reports.nav']).toEqual({})
  expect(page.boot.translations['ipam.nav']).toEqual({ label: 'ipam' })
})
