import { expect, type Page, type Response, test } from '@playwright/test'
import { installProbe } from './probe.ts'

export const PHONE = { width: 390, height: 800 }

/** What a browser fetches at once over HTTP/1.1. */
const CONNECTIONS = 6

/** Each has a spinner of its own, within a page that is otherwise whole. */
const LOG_OR_CONSOLE = /\/tasks\/\d+\/log$|\/novnc\./

/** What a page may ask for once it shows. */
const MAY_FOLLOW = [
  // Menus, the palette, graphs, consoles and a node's logs.
  /^\/assets\/(overlays|palette)\./,
  /^\/remotes\/servers\/[^/]+\/(?!pages\/|forms\.|remoteEntry\.)/,
  /\/history\?/,
  LOG_OR_CONSOLE,
  // What a node offers to a select that is still closed.
  /\/template-machines$/,
]

/** With only one node, this form chooses it, and then asks what that node offers. */
const NEW_SERVER = '/admin/servers/new'

const RECOVERY = '/admin/recovery'

/** These turn to the nodes anew on each visit. */
const NEVER_CACHED = /\/(recovery|console)$/

interface Load {
  response: Response
  scripts: number | undefined
  needed: string[]
  waiting: string | undefined
}

/** A page whose network answers only when told to. */
export class HeldNetwork {
  readonly #page: Page
  /** What each address showed when it was opened directly. */
  readonly #visited = new Map<string, string>()

  private constructor(page: Page) {
    this.#page = page
  }

  static async of(page: Page): Promise<HeldNetwork> {
    await page.addInitScript(installProbe)
    return new HeldNetwork(page)
  }

  /** With the document and the files that it names, the page is whole. What follows moves nothing. */
  async expectWholeInTwoTrips(address: string): Promise<Response> {
    const load = await this.#load(address)
    expect.soft(load.scripts, `scripts of ${address}`).toBeLessThanOrEqual(CONNECTIONS)
    expect(load.needed, `third round trip of ${address}`).toEqual([])
    expect.soft(load.waiting, `still loading on ${address}`).toBeUndefined()

    const shown = await this.#page.evaluate(() => probe.showing())
    const faults = await this.#page.evaluate((page) => probe.trickle(page), shown)
    expect.soft(faults, `opening ${address}`).toEqual([])
    this.#visited.set(address, shown)
    return load.response
  }

  async #load(address: string): Promise<Load> {
    const page = this.#page
    const response = (await page.goto(address, { waitUntil: 'commit' }))!
    const html = await response.text()
    const hasPanel = html.includes('/assets/overlays.')
    const { held, waiting } = await page.evaluate((panel) => probe.firstSight(panel), hasPanel)
    // Nothing waits for this report, should it miss the document.
    if (address === RECOVERY && html.includes('"hasLateReplies":true')) return this.#load(address)
    const mayFollow = address.startsWith(NEW_SERVER)
      ? [...MAY_FOLLOW, /\/nodes\/\d+\//]
      : MAY_FOLLOW
    return {
      response,
      scripts: html.match(/<script defer|as="script"/g)?.length,
      needed: held.filter((url) => !mayFollow.some((pattern) => pattern.test(url))),
      waiting: held.some((url) => LOG_OR_CONSOLE.test(url)) ? undefined : waiting,
    }
  }

  /** Lets everything through, until the next document. */
  async open(): Promise<void> {
    await this.#page.evaluate(() => probe.open())
  }

  /** Without a reload, goes to the pages opened so far with slow replies, then again with none. */
  async expectSteadyTour(): Promise<void> {
    const page = this.#page
    const stops = [...this.#visited]
    await this.expectWholeInTwoTrips(stops.at(-1)![0])

    await test.step('first visits', async () => {
      for (const [address, shown] of stops) {
        await page.evaluate((to) => probe.go(to), address)
        const faults = await page.evaluate((expected) => probe.trickle(expected), shown)
        expect.soft(faults, `going to ${address}`).toEqual([])
      }
    })
    await test.step('second visits', async () => {
      for (const stop of stops.filter(([address]) => !NEVER_CACHED.test(address))) {
        const faults = await page.evaluate((to) => probe.revisit(...to), stop)
        expect.soft(faults, `returning to ${stop[0]}`).toEqual([])
      }
    })
  }
}
