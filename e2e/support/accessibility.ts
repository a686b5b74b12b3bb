import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { expect, type Page } from '@playwright/test'
import type { Result, RunOptions } from 'axe-core'

const AXE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8')

const OPTIONS: RunOptions = {
  runOnly: ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'],
  preload: false,
  // Describing each element that passes takes longer than checking it.
  resultTypes: ['violations'],
}

/** Fails on any violation of WCAG 2.2 AA that axe finds in the page as it is now. */
export async function expectAccessible(page: Page): Promise<void> {
  // Contrast is misjudged halfway through a fade.
  await page.waitForFunction(() =>
    document
      .getAnimations()
      .every(
        (animation) =>
          animation.playState !== 'running' ||
          animation.effect?.getTiming().iterations === Infinity,
      ),
  )
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(AXE)
  const violations = await page.evaluate<Result[]>(
    `axe.run(${JSON.stringify(OPTIONS)}).then(({ violations }) => violations)`,
  )
  const found = violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id}: ${node.html}\n${node.failureSummary}`),
  )
  expect(found, `accessibility of ${page.url()}`).toEqual([])
}

/** The page as it is now, in light on a desktop and in dark on a phone, where it must also fit. */
export async function expectUsableAnywhere(page: Page): Promise<void> {
  const desktop = page.viewportSize()!
  await expectAccessible(page)
  await page.emulateMedia({ colorScheme: 'dark' })
  await page.setViewportSize({ width: 390, height: 800 })
  // axe calls a button too small if the new layout has left it half under the top bar.
  await page.evaluate(() => scrollTo(0, 0))
  await expect.poll(() => page.evaluate(() => document.documentElement.scrollWidth)).toBe(390)
  await expectAccessible(page)
  await page.emulateMedia({ colorScheme: 'light' })
  await page.setViewportSize(desktop)
}
