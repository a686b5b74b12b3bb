import {
  type APIRequestContext,
  test as base,
  type BrowserContext,
  type BrowserContextOptions,
  expect,
  type Page,
} from '@playwright/test'
import { Api } from './api.ts'
import { BrowserProfiles } from './browser-profiles.ts'
import { ConsoleGuard, reportPolicyViolations } from './console-guard.ts'
import { ADMIN, Panel, type PanelOptions } from './panel.ts'

interface WorkerFixtures {
  /** Shared by the specs of one worker; `page.goto('/…')` goes to it. Leave this one running. */
  panel: Panel
  /** The shared panel's API, as its first admin. */
  admin: Api
  profiles: BrowserProfiles
}

interface TestFixtures {
  /** The options that a test may `use`. A profile keeps those that it was made with. */
  profileKind: string
  /** Fails the test on a browser error, unless the test allows it. */
  consoleErrors: ConsoleGuard
  /** A page in another browser profile, for a second person. With options, its cache is empty. */
  newPage: (options?: BrowserContextOptions) => Promise<Page>
  /** A panel for this test alone, to stop, kill or restart. */
  startPanel: (options?: PanelOptions) => Promise<{ panel: Panel; admin: Api }>
}

export const test = base.extend<TestFixtures, WorkerFixtures>({
  panel: [
    async ({ browserName: _ }, provide) => {
      const panel = new Panel()
      try {
        await panel.start()
        await provide(panel)
      } finally {
        await panel.dispose()
      }
    },
    { scope: 'worker' },
  ],

  admin: [
    async ({ playwright, panel }, provide) => {
      const context = await playwright.request.newContext()
      await provide(await new Api(context, panel.url).signIn(ADMIN))
      await context.dispose()
    },
    { scope: 'worker' },
  ],

  profiles: [({ browser }, provide) => provide(new BrowserProfiles(browser)), { scope: 'worker' }],

  profileKind: (
    { baseURL, colorScheme, contextOptions, hasTouch, isMobile, locale, timezoneId, viewport },
    provide,
  ) =>
    provide(
      JSON.stringify([
        baseURL,
        colorScheme,
        contextOptions,
        hasTouch,
        isMobile,
        locale,
        timezoneId,
        viewport,
      ]),
    ),

  context: async ({ profiles, profileKind }, provide, testInfo) => {
    await provide(await profiles.borrow(profileKind))
    await (testInfo.errors.length > 0 ? profiles.discard() : profiles.takeBack())
  },

  baseURL: async ({ panel }, provide, testInfo) => {
    const earlier = panel.log.length
    await provide(panel.url)
    if (testInfo.status !== testInfo.expectedStatus) {
      await testInfo.attach('panel log', { body: panel.log.slice(earlier) })
    }
  },

  consoleErrors: [
    async ({ context }, provide) => {
      const guard = new ConsoleGuard()
      guard.watch(context)
      await provide(guard)
      expect(guard.unexpected(), 'errors in the browser').toEqual([])
    },
    { auto: true },
  ],

  newPage: async ({ browser, profiles, profileKind, consoleErrors }, provide) => {
    const contexts: BrowserContext[] = []
    async function newContext(options: BrowserContextOptions): Promise<BrowserContext> {
      const context = await browser.newContext(options)
      contexts.push(context)
      await reportPolicyViolations(context)
      return context
    }
    await provide(async (options) => {
      const context = await (options ? newContext(options) : profiles.borrow(profileKind))
      consoleErrors.watch(context)
      return context.newPage()
    })
    await profiles.closePages()
    await Promise.all(contexts.map((context) => context.close()))
  },

  startPanel: async ({ playwright, profiles }, provide) => {
    const panels: Panel[] = []
    const clients: APIRequestContext[] = []
    await provide(async (options) => {
      const panel = new Panel(options)
      panels.push(panel)
      await panel.start()
      const client = await playwright.request.newContext()
      clients.push(client)
      return { panel, admin: await new Api(client, panel.url).signIn(ADMIN) }
    })
    // An open page would log its event stream's end as an error.
    await Promise.all([profiles.closePages(), ...clients.map((client) => client.dispose())])
    await Promise.all(panels.map((panel) => panel.dispose()))
  },
})
