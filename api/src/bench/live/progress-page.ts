/** A customer's page in Chromium, which notes when each step of an operation is painted as done. */

import type { Browser, Page } from '@playwright/test'
import type { Caller } from '../../harness/caller.ts'

export interface Paint {
  /** How many steps are shown as done. Null once the list has made way for the server's pages. */
  done: number | null
  at: number
}

export async function openPage(browser: Browser, { cookie }: Caller, url: string): Promise<Page> {
  const context = await browser.newContext({ reducedMotion: 'reduce' })
  const cookies = cookie.split('; ').map((pair) => pair.split('='))
  const { origin } = new URL(url)
  await context.addCookies(cookies.map(([name = '', value = '']) => ({ name, value, url: origin })))
  const page = await context.newPage()
  const streaming = page.waitForResponse('**/api/client/events')
  await page.goto(url)
  await streaming
  await page.getByRole('heading', { level: 1 }).waitFor()
  return page
}

/** Ends when a list of steps has come and gone. */
export function paintsOf(page: Page): Promise<Paint[]> {
  return page.evaluate(
    () =>
      new Promise<Paint[]>((resolve) => {
        const paints: Paint[] = []
        let last: number | null = null
        const observer = new MutationObserver(() => {
          const list = document.querySelector('ol[aria-live]')
          const done = list && list.querySelectorAll('[data-tone=success]').length
          if (done === last) return
          last = done
          if (done === null) observer.disconnect()
          // A timer that is set in a frame's callback runs after that frame is painted.
          requestAnimationFrame(() =>
            setTimeout(() => {
              paints.push({ done, at: Date.now() })
              if (done === null) resolve(paints)
            }),
          )
        })
        observer.observe(document.body, { subtree: true, childList: true, attributes: true })
      }),
  )
}
