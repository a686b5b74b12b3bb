/** Runs inside the page, before its own scripts. It can use nothing from outside its function. */

interface LayoutShift extends PerformanceEntry {
  sources: { node: Node | null; previousRect: DOMRect; currentRect: DOMRect }[]
}

interface Probe {
  firstSight(hasPanel: boolean): Promise<{ held: string[]; waiting: string | undefined }>
  showing(): string
  go(address: string): void
  trickle(page?: string): Promise<string[]>
  revisit(address: string, page: string): Promise<string[]>
  open(): void
}

declare global {
  var probe: Probe
}

/** Holds back each read and script that the document does not name. Routing would disable the cache. */
export function installProbe() {
  const held: { url: string; send: () => Promise<unknown> }[] = []
  const repeats: (() => unknown)[] = []
  const asked = new Set<string>()
  const faults: string[] = []
  let isOpen = false

  const frame = () => new Promise((resolve) => requestAnimationFrame(resolve))
  const bootText = () => document.getElementById('berth-boot')!.textContent
  const isInlined = (url: string) => bootText().includes(`${JSON.stringify(url)}:{`)

  // The page gives up waiting after three seconds, which a busy machine could take.
  const realTimeout = setTimeout
  Object.assign(window, {
    setTimeout: (run: () => void, ms = 0) => (ms >= 3000 && !isOpen ? 0 : realTimeout(run, ms)),
  })

  const realFetch = fetch
  window.fetch = (address, options) => {
    if (isOpen || (options?.method ?? 'GET') !== 'GET') return realFetch(address, options)
    const url = (address as string).replace(location.origin, '')
    return new Promise((resolve, reject) => {
      const send = async () => {
        const response = await realFetch(address, options)
        await response.clone().text()
        resolve(response)
      }
      // A refresh may bring other data, which may well move things.
      const isRefresh = new Headers(options?.headers).has('X-Berth-Background')
      if (isRefresh || asked.has(url) || isInlined(url)) repeats.push(() => send().catch(reject))
      else held.push({ url, send })
      asked.add(url)
    })
  }

  HTMLHeadElement.prototype.appendChild = function <T extends Node>(node: T): T {
    const url = node instanceof HTMLScriptElement && new URL(node.src).pathname
    if (!url || isOpen || document.querySelector(`link[href="${url}"]`)) this.append(node)
    else {
      const send = () =>
        new Promise((resolve) => {
          node.addEventListener('load', resolve)
          this.append(node)
        })
      held.push({ url, send })
    }
    return node
  }

  // Also those that `hadRecentInput` would excuse.
  function noteShifts(entries: PerformanceEntryList) {
    for (const { node, previousRect: from, currentRect: to } of (entries as LayoutShift[]).flatMap(
      ({ sources }) => sources,
    )) {
      const what = `${node?.nodeName} “${node?.textContent?.slice(0, 40)}”`
      faults.push(`${what} moved from ${from.x},${from.y} to ${to.x},${to.y}`)
    }
  }
  const shifts = new PerformanceObserver((list) => noteShifts(list.getEntries()))
  shifts.observe({ type: 'layout-shift', buffered: true })

  const waiting = () => document.querySelector('[data-waiting]')
  /** Tells pages apart, and is empty while none shows. */
  function showing(): string {
    const heading = document.querySelector('h1')
    const panel = document.querySelector('[role=dialog] h2')
    const trail = document.querySelector('header nav')
    if (!heading?.checkVisibility()) return ''
    return [heading, panel, trail].map((part) => part?.textContent).join(' | ')
  }

  /** Once the page shows, or is stuck for want of something that is held. */
  async function firstSight(hasPanel: boolean) {
    const isDrawn = () => showing() && (!hasPanel || document.querySelector('[role=dialog] h2'))
    const isStuck = () => held.some(({ url }) => !url.includes('/palette.'))
    while (!isDrawn() && !isStuck()) await frame()
    // On a busy machine a declared reply can miss the document, and the page then waits for it.
    const isLate = bootText().includes('"hasLateReplies":true')
    while (isLate && !isDrawn()) await Promise.all([held.shift()?.send(), frame()])
    await frame()
    return { held: held.map(({ url }) => url), waiting: waiting()?.parentElement?.outerHTML }
  }

  function go(address: string) {
    history.pushState(null, '', address)
    dispatchEvent(new PopStateEvent('popstate'))
  }

  async function takeFaults(): Promise<string[]> {
    await frame()
    await frame()
    noteShifts(shifts.takeRecords())
    return [...new Set(faults.splice(0))]
  }

  /** Lets one through at a time, with frames between, until a page, or that one, shows and nothing is asked. */
  async function trickle(page?: string): Promise<string[]> {
    do {
      await held.pop()?.send()
      await frame()
      await frame()
    } while (held.length > 0 || waiting() || !showing() || (page && showing() !== page))
    return takeFaults()
  }

  /** Nothing is let through, and every frame on the way must show a whole page. */
  async function revisit(address: string, page: string): Promise<string[]> {
    const noteFade = ({ target }: Event) => {
      if ((target as Element).matches('[data-fades] > *')) faults.push('it faded in from blank')
    }
    addEventListener('animationstart', noteFade)
    const before = showing()
    go(address)
    do {
      await frame()
      const hasLeft = showing() !== before
      if (hasLeft && (waiting() || !showing())) faults.push('a frame was blank or loading')
    } while (showing() !== page && faults.length === 0)
    const found = await takeFaults()
    removeEventListener('animationstart', noteFade)
    return [...found, ...held.map(({ url }) => `it asked for ${url}`)]
  }

  function open() {
    isOpen = true
    for (const send of [...repeats, ...held.map((each) => each.send)]) void send()
  }

  window.probe = { firstSight, showing, go, trickle, revisit, open }
}
