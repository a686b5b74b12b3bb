import { mock } from 'node:test'
import type { Browser, BrowserContext, Page } from '@playwright/test'
import { reportPolicyViolations } from './console-guard.ts'

/** What these do to a context cannot be taken back, so no later test gets it. */
const LASTING = [
  'addInitScript',
  'close',
  'exposeBinding',
  'exposeFunction',
  'route',
  'routeWebSocket',
  'setDefaultNavigationTimeout',
  'setDefaultTimeout',
  'setExtraHTTPHeaders',
  'setGeolocation',
  'setOffline',
] as const
const CLOCK = [
  'fastForward',
  'install',
  'pauseAt',
  'runFor',
  'setFixedTime',
  'setSystemTime',
] as const

/** A browser context that serves one test after another, with its caches warm. */
class Profile {
  readonly context: BrowserContext
  /** Keeps the renderer alive between tests, and with it the scripts that it has compiled. */
  readonly keeper: Page
  readonly #spies: { mock: { callCount(): number } }[]

  private constructor(context: BrowserContext, keeper: Page) {
    this.context = context
    this.keeper = keeper
    this.#spies = [
      ...LASTING.map((method) => mock.method(context, method)),
      ...CLOCK.map((method) => mock.method(context.clock, method)),
    ]
  }

  static async open(browser: Browser): Promise<Profile> {
    const context = await browser.newContext()
    const keeper = await context.newPage()
    await keeper.goto('/api/branding')
    await context.clearCookies()
    await reportPolicyViolations(context)
    return new Profile(context, keeper)
  }

  get isSpoilt(): boolean {
    return this.#spies.some((spy) => spy.mock.callCount() > 0)
  }

  async reset(): Promise<void> {
    for (const event of ['console', 'dialog', 'request', 'response', 'weberror']) {
      this.context.removeAllListeners(event)
    }
    await this.context.clearCookies()
    await this.context.clearPermissions()
    await this.keeper.evaluate(() => localStorage.clear())
  }
}

/**
 * A worker's browser profiles. In a new one, the first page costs twice the processor time: it
 * starts a renderer, which must fetch and compile the panel's scripts, and axe's.
 */
export class BrowserProfiles {
  readonly #browser: Browser
  readonly #idle = new Map<string, Profile[]>()
  readonly #lent: { kind: string; profile: Profile }[] = []

  constructor(browser: Browser) {
    this.#browser = browser
  }

  /** Tests whose options differ must name different kinds. */
  async borrow(kind: string): Promise<BrowserContext> {
    const profile = this.#idle.get(kind)?.shift() ?? (await Profile.open(this.#browser))
    this.#lent.push({ kind, profile })
    return profile.context
  }

  /** Closes every page that the test has opened, in these profiles or in others. */
  async closePages(): Promise<void> {
    const profiles = [...this.#lent.map(({ profile }) => profile), ...this.#idle.values()].flat()
    const pages = this.#browser.contexts().flatMap((context) => context.pages())
    const opened = pages.filter((page) => !profiles.some(({ keeper }) => keeper === page))
    await Promise.all(opened.map((page) => page.close()))
  }

  /** After a failure. Playwright's report describes a closing context's first page. */
  async discard(): Promise<void> {
    for (const { profile } of this.#lent.splice(0)) {
      await profile.keeper.close()
      await profile.context.close()
    }
  }

  async takeBack(): Promise<void> {
    await this.closePages()
    for (const { kind, profile } of this.#lent.splice(0).toReversed()) {
      if (profile.isSpoilt) {
        await profile.context.close()
      } else {
        await profile.reset()
        this.#idle.set(kind, [profile, ...(this.#idle.get(kind) ?? [])])
      }
    }
  }
}
