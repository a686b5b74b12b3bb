import {
  createCoterm,
  createUser,
  listAddressPools,
  listIsos,
  listLocations,
  listTemplateGroups,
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
  test,
} from '../support/index.ts'
import { builtRemotes } from './checkout.ts'

for (const { declaration } of builtRemotes()) {
  test(`every page of ${declaration.name} opens under the strict policy, with no error`, async ({
    page,
    admin,
  }) => {
    test.slow()
    const owner = await addUser(admin)
    const server = await addInstalledServer(admin, owner)
    const groups = await admin.call(listTemplateGroups, { params: { node: server.node_id } })
    const ids: Record<string, string | number | undefined> = {
      user: owner.id,
      server: server.id,
      operation: server.operation?.id,
      node: server.node_id,
      group: groups.data[0]?.uuid,
      template: groups.data[0]?.templates.data[0]?.uuid,
      iso: (await admin.call(listIsos, { params: { node: server.node_id } })).data[0]?.uuid,
      location: (await admin.call(listLocations, {})).data[0]?.id,
      coterm: (await admin.call(createCoterm, { body: { name: 'edge', fqdn: 'localhost' } })).data
        .id,
      pool: (await admin.call(listAddressPools, {})).data[0]?.id,
    }
    const fill = (_: string, name: string) => {
      expect(ids[name], `an id for :${name}`).toBeDefined()
      return String(ids[name])
    }
    const isForCustomers = pagesOf(declaration).every(({ role }) => role === 'user')
    await signIn(page, isForCustomers ? owner : ADMIN)

    for (const { path } of pagesOf(declaration)) {
      await test.step(path, async () => {
        const response = await page.goto(path.replace(/:(\w+)/g, fill))
        const policy = response?.headers()['content-security-policy']
        expect(policy?.split('; ')).toEqual(
          expect.arrayContaining(["default-src 'none'", "script-src 'self'"]),
        )
        expect(policy).not.toContain('unsafe')

        // An open side panel hides the page behind it from roles.
        await expect(page.locator('main h1')).toBeVisible()
        await page.waitForLoadState('networkidle')
        await expect(page.getByText(/^(Something went wrong|404)$/)).toHaveCount(0)
        await expectUsableAnywhere(page)
      })
    }
  })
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

    for (const name of ['Remotes', 'API reference']) {
      await page.getByRole('navigation').getByRole('link', { name, exact: true }).click()
      await expect(page.getByRole('heading', { name, level: 1 })).toBeVisible()
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375)
      await expectAccessible(page)
    }
    await page.getByText(createUser.summary, { exact: true }).click()
    await expect(page.getByRole('table', { name: 'Body' })).toContainText('root_admin')
  })
}
