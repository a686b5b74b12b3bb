import { expect, type Page, type Request } from '@playwright/test'

/**
 * Gives a wait that ends once the page has drawn all that it asked for. Playwright's `networkidle`
 * would add half a second of silence to each page.
 */
export function watchRequests(page: Page): () => Promise<void> {
  const open = new Set<Request>()
  let started = 0
  page.on('request', (request) => {
    // What the last document left open never reports its end.
    if (request.isNavigationRequest()) open.clear()
    if (request.resourceType() === 'eventsource') return
    open.add(request)
    started += 1
  })
  page.on('requestfinished', (request) => open.delete(request))
  page.on('requestfailed', (request) => open.delete(request))

  async function isSettled(): Promise<boolean> {
    if (open.size > 0) return false
    const before = started
    // Drawing a reply may ask for more.
    await page.evaluate(async () => {
      await new Promise((resolve) => requestIdleCallback(resolve, { timeout: 500 }))
      await new Promise((resolve) => requestAnimationFrame(resolve))
    })
    return started === before && (await page.getByText(/^Loading\b/).count()) === 0
  }
  return () => expect.poll(isSettled, { intervals: [25] }).toBe(true)
}
