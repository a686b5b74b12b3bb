import {
  createCoterm,
  createWebhook,
  deleteWebhook,
  listAddressPools,
  listIsos,
  listLocations,
  listPlans,
  listTemplateGroups,
  testWebhook,
} from '@berth/contracts'
import { pagesOf } from '@berth/deploy'
import {
  ADMIN,
  addInstalledServer,
  addUser,
  expect,
  expectAccessible,
  expectUsableAnywhere,
  signIn,
  test as base,
  unique,
} from '../support/index.ts'
import type { Credentials } from '../support/api.ts'
import { Receiver } from '../support/receiver.ts'
import { watchRequests } from '../support/requests.ts'
import { builtRemotes } from './checkout.ts'

/** Few enough that the workers get even shares. */
const PAGES_PER_TEST = 10

/** For the pages that cannot do without one. */
const QUERIES: Record<string, string> = { '/admin/nodes/new/next': 'nodes=:node' }

interface Samples {
  owner: Credentials
  /** What stands for each parameter of a path. */
  ids: Record<string, string | number | undefined>
}

const test = base.extend<object, { samples: Samples }>({
  samples: [
    async ({ admin }, provide) => {
      const owner = await addUser(admin)
      const server = await addInstalledServer(admin, owner)
      const params = { node: server.node_id }
      const [group] = (await admin.call(listTemplateGroups, { params })).data
      const coterm = { name: unique('edge'), fqdn: 'localhost' }
      const receiver = await new Receiver().start()
      const webhook = (await admin.call(createWebhook, { body: { url: receiver.url } })).data.id
      const ids = {
        webhook,
        delivery: (await admin.call(testWebhook, { params: { webhook } })).data.id,
        user: owner.id,
        remote: 'ipam',
        server: server.id,
        operation: server.operation?.id,
        node: server.node_id,
        group: group?.id,
        template: group?.templates.data[0]?.id,
        iso: (await admin.call(listIsos, { params })).data[0]?.uuid,
        location: (await admin.call(listLocations, {})).data[0]?.id,
        plan: (await admin.call(listPlans, {})).data[0]?.id,
        coterm: (await admin.call(createCoterm, { body: coterm })).data.id,
        pool: (await admin.call(listAddressPools, {})).data[0]?.id,
      }
      await provide({ owner, ids })
      await admin.call(deleteWebhook, { params: { webhook } })
      receiver.stop()
    },
    { scope: 'worker' },
  ],
})

test.describe.configure({ mode: 'parallel' })

for (const { declaration } of builtRemotes()) {
  const all = pagesOf(declaration)
  const isForCustomers = all.every(({ role }) => role === 'user')

  for (let first = 0; first < all.length; first += PAGES_PER_TEST) {
    const pages = all.slice(first, first + PAGES_PER_TEST)
    const which = `pages ${first + 1} to ${first + pages.length} of ${declaration.name}`

    test(`${which} open under the strict policy, with no error`, async ({
      page,
      samples: { owner, ids },
    }) => {
      test.slow()
      const fill = (_: string, name: string) => {
        expect(ids[name], `an id for :${name}`).toBeDefined()
        return String(ids[name])
      }
      const settled = watchRequests(page)
      await signIn(page, isForCustomers ? owner : ADMIN)

      for (const { path, routes } of pages) {
        await test.step(path, async () => {
          const address = (QUERIES[path] ? `${path}?${QUERIES[path]}` : path).replace(
            /:(\w+)/g,
            fill,
          )
          const response = await page.goto(address)
          const policy = response?.headers()['content-security-policy']
          expect(policy?.split('; ')).toEqual(
            expect.arrayContaining(["default-src 'none'", "script-src 'self'"]),
          )
          expect(policy).not.toContain('unsafe')

          // An open side panel hides the page behind it from roles.
          await expect(page.locator('main h1')).toBeVisible()
          const redirect = routes.at(-1)?.redirect
          // The page that it leads to has a turn of its own.
          if (redirect) return expect(page).toHaveURL(redirect.replace(/:(\w+)/g, fill))

          await settled()
          // A page that finds nothing to show may leave for its list.
          await expect(page).toHaveURL(address)
          await expect(page.getByText(/^(Something went wrong|404)$/)).toHaveCount(0)
          await expectUsableAnywhere(page)
        })
      }
    })
  }
}

test('the policy blocks an inline script, and the guard reports it', async ({
  page,
  consoleErrors,
}) => {
  await page.goto('/')
  await expect(page.getByLabel('Password', { exact: true })).toBeVisible()
  expect(consoleErrors.unexpected()).toEqual([])

  await page.evaluate(() => {
    const script = document.createElement('script')
    script.textContent = 'document.title = "It ran"'
    document.head.append(script)
  })

  await expect.poll(() => consoleErrors.unexpected().join()).toContain('CSP violation: script-src')
  await expect(page).not.toHaveTitle('It ran')
  consoleErrors.allow(/CSP violation|Content Security Policy/)
})

for (const colorScheme of ['light', 'dark'] as const) {
  test(`the documentation is readable on a phone in ${colorScheme}`, async ({ newPage }) => {
    const page = await newPage({ colorScheme, viewport: { width: 375, height: 700 } })
    await page.goto('/docs')

    await expectAccessible(page)

    for (const name of ['Remotes', 'API reference']) {
      await page.getByRole('link', { name, exact: true }).click()
      await expect(page.getByRole('heading', { name, level: 1 })).toBeVisible()
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375)
      await expectAccessible(page)
    }
  })
}
