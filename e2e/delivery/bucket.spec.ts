import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { openBucket } from '@berth/deploy'
import type { Page } from '@playwright/test'
import { lacksProgram } from '../../scripts/lib/programs.ts'
import { ADMIN, expect, signIn } from '../support/index.ts'
import { follow } from '../support/screens.ts'
import { test } from './bucket.ts'
import { remotesCommand, SECOND, secondRelease } from './releases.ts'

const FOLDER = 'remotes/admin/2.0.0/'

test.skip(lacksProgram('weed'), 'needs SeaweedFS')

const title = (page: Page) => page.getByRole('heading', { level: 1 })

/** Adds a script as injected markup would, and tells whether the browser ran it. */
const runs = (page: Page, url: string) =>
  page.evaluate(
    (src) =>
      new Promise((resolve) => {
        const script = Object.assign(document.createElement('script'), { src })
        script.onload = script.onerror = () => resolve(document.body.dataset.ran === src)
        document.head.append(script)
      }),
    url,
  )

test('a remote in a bucket loads from that origin, under a strict policy, and fails alone', async ({
  store,
  page,
  newPage,
  request,
  startPanel,
  consoleErrors,
}) => {
  const build = await secondRelease()
  const remotes = remotesCommand({ ...store.writer, BERTH_ENVIRONMENT: 'production' })
  const publish = () => remotes('publish', build, '--as', '2.0.0')
  const bucket = openBucket(store.writer.BERTH_STORE, store.writer)
  await remotes('create', 'production')

  await test.step('an upload that broke off cannot be pinned until it is finished', async () => {
    let uploads = 0
    store.cut(({ method, url }) => method === 'PUT' && url!.includes(FOLDER) && ++uploads > 5)
    await expect(publish()).rejects.toThrow('Cannot reach')
    expect(await bucket.list(FOLDER)).toHaveLength(5)
    await expect(remotes('pin', 'admin@2.0.0')).rejects.toThrow(/admin 2\.0\.0 is not/)

    store.cut(() => false)
    await publish()
    await remotes('pin', 'admin@2.0.0')
  })

  const { panel } = await startPanel({
    demo: false,
    env: {
      ...store.reader,
      BERTH_ENVIRONMENT: 'production',
      BERTH_REMOTES_URL: `${store.url}/remotes`,
    },
  })
  const open = async (browser: Page, path: string) => {
    await signIn(browser, ADMIN, panel.url)
    return (await browser.goto(`${panel.url}${path}`))!
  }

  await test.step("its code comes from the bucket, and its texts are that version's", async () => {
    const scripts: string[] = []
    page.on('request', (asked) => asked.resourceType() === 'script' && scripts.push(asked.url()))
    const policy = (await open(page, '/admin/users')).headers()['content-security-policy']!
    await expect(page.getByText(SECOND.line)).toBeVisible()
    await follow(page, 'Tokens')
    await expect(title(page)).toHaveText(SECOND.tokensTitle)

    const ofAdmin = scripts.filter((url) => url.includes('/remotes/admin/'))
    const folders = new Set(ofAdmin.map((url) => url.replace(/(pages\/)?[^/]+$/, '')))
    expect([...folders]).toEqual([`${store.url}/${FOLDER}`])
    expect(policy.split('; ')).toEqual(
      expect.arrayContaining([
        "default-src 'none'",
        `script-src 'self' ${store.url}/${FOLDER}`,
        `connect-src 'self' ${store.url}/${FOLDER}`,
      ]),
    )
    expect(consoleErrors.unexpected()).toEqual([])
  })

  await test.step("no script outside the pinned version's folder runs", async () => {
    consoleErrors.allow(/planted\.js/)
    const code = Buffer.from('document.body.dataset.ran = document.currentScript.src')
    for (const folder of [FOLDER, 'remotes/admin/2.0.0-rc/', 'remotes/other/2.0.0/', 'remotes/']) {
      await bucket.write(`${folder}planted.js`, code)
      const url = `${store.url}/${folder}planted.js`
      await expect(await request.get(url)).toBeOK()
      expect(await runs(page, url), folder).toBe(folder === FOLDER)
    }
  })

  await test.step('only remotes are public', async () => {
    for (const key of ['environments/production.json', 'claims/admin/2.0.0']) {
      expect(await bucket.read(key)).not.toBeNull()
      expect((await request.get(`${store.url}/${key}`)).status()).toBe(403)
    }
  })

  await test.step('a chunk with one altered byte never runs, until a publish mends it', async () => {
    const codeOf = (file: string) => readFileSync(join(build, file), 'utf8')
    const chunk = readdirSync(build, { recursive: true, encoding: 'utf8' }).find(
      (file) => file.endsWith('.js') && codeOf(file).includes(SECOND.line),
    )!
    const alteredLine = `${SECOND.line.slice(0, -1)}!`
    await bucket.write(FOLDER + chunk, Buffer.from(codeOf(chunk).replace(SECOND.line, alteredLine)))

    const visitor = await newPage()
    const blocked = visitor.waitForEvent('console', (line) => /'integrity'/.test(line.text()))
    consoleErrors.allow(new RegExp(chunk))
    await open(visitor, '/admin/users')
    expect((await blocked).text()).toContain(`${store.url}/${FOLDER}${chunk}`)
    await expect(title(visitor)).toHaveText('Something went wrong')
    await expect(visitor.getByText(alteredLine)).toHaveCount(0)
    await follow(visitor, 'Tokens')
    await expect(title(visitor)).toHaveText(SECOND.tokensTitle)

    await expect(remotes('verify')).rejects.toMatchObject({
      stdout: expect.stringContaining(chunk),
    })
    expect(await publish()).toMatchObject({ result: 'mended' })
    // This browser's cache holds the altered file, marked as good for a year.
    await visitor.goto(`${panel.url}/admin/users`)
    await expect(visitor.getByText(SECOND.line)).toBeVisible()
  })

  await test.step('with the bucket down, pages and bundled remotes are still served', async () => {
    store.cut(() => true)
    consoleErrors.allow(new RegExp(store.url))
    const visitor = await newPage()
    await open(visitor, '/admin/users')
    await expect(title(visitor)).toHaveText('Something went wrong')
    await follow(visitor, 'Nodes')
    await expect(title(visitor)).toHaveText('Nodes')
    await expect.poll(() => panel.log).toContain('Cannot reach')
    expect(panel.log).not.toContain(store.reader.AWS_SECRET_ACCESS_KEY)
  })
})
