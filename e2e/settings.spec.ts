import { readFile } from 'node:fs/promises'
import { gzipSync } from 'node:zlib'
import { getSettings, saveSettings } from '@berth/contracts'
import type { Page } from '@playwright/test'
import { ADMIN, expect, expectUsableAnywhere, signIn, test } from './support/index.ts'
import { button, confirm, field, pressEnter } from './support/screens.ts'

const SAMPLES = new URL('../api/src/features/settings/svg/testing/', import.meta.url)

const sample = (name: string) => readFile(new URL(`${name}.svg`, SAMPLES))
const preview = (page: Page) => page.getByAltText('The logo in the light theme')

async function chooseLogo(page: Page, buffer: Buffer) {
  const choosing = page.waitForEvent('filechooser')
  await pressEnter(button(page, 'Choose a logo'))
  await (await choosing).setFiles({ name: 'logo.svg', mimeType: 'image/svg+xml', buffer })
}

function pixelsOf(page: Page, source: string) {
  return page.evaluate(async (src) => {
    const image = Object.assign(new Image(), { src })
    await image.decode()
    const canvas = Object.assign(document.createElement('canvas'), { width: 128, height: 128 })
    canvas.getContext('2d')?.drawImage(image, 0, 0, 128, 128)
    return canvas.toDataURL()
  }, source)
}

test.beforeEach(async ({ page }) => {
  await signIn(page, ADMIN)
  await page.goto('/admin/settings')
})

test.afterEach(({ admin }) =>
  admin.call(saveSettings, {
    body: { settings: { app_name: null, logo_svg: null, favicon_svg: null, billing_url: null } },
  }),
)

test('an admin brands the panel by keyboard, and resets one setting without losing an edit', async ({
  page,
  admin,
  context,
}) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write'])
  await expect(button(page, 'Reset Logo')).toHaveAccessibleDescription(
    'This setting has its default.',
  )
  await field(page, 'App name').fill('Tide')
  await chooseLogo(page, await sample('inkscape'))
  await expect(preview(page)).toBeVisible()
  await page.evaluate((text) => navigator.clipboard.writeText(text), String(await sample('sketch')))
  await field(page, 'Favicon').press('ControlOrMeta+v')
  await expect(page.getByAltText('The favicon in a dark tab')).toBeVisible()
  await field(page, 'App name').press('Enter')

  await expect(page).toHaveTitle('Settings · Tide')
  const logo = page.getByRole('link', { name: 'Tide' }).locator('img')
  await expect(logo).toHaveAttribute('src', /^\/branding\/logo\.svg/)
  const { data } = await admin.call(getSettings, {})
  expect(data.customized).toEqual(['app_name', 'logo_svg', 'favicon_svg', 'community_url'])

  await field(page, 'Billing link').fill('example.com/bills')
  await pressEnter(button(page, 'Reset Logo'))
  await confirm(page, 'Reset')
  await expect(logo).toHaveCount(0)
  await expect(preview(page)).toHaveCount(0)
  await pressEnter(button(page, 'Save settings'))
  await expect(field(page, 'Billing link')).toHaveValue('https://example.com/bills')
  expect((await admin.call(getSettings, {})).data).toMatchObject({
    app_name: 'Tide',
    logo_svg: null,
  })
})

test('logos from drawing programs keep every pixel, and a bad file is refused with its reason', async ({
  page,
  consoleErrors,
}) => {
  consoleErrors.allow(422)
  const seen = new Set<string>()
  for (const name of ['inkscape', 'illustrator', 'figma', 'sketch']) {
    const file = await sample(name)
    // Chromium itself shows no ISO-8859-1 file as an image.
    const markup = file
      .toString(name === 'illustrator' ? 'latin1' : 'utf8')
      .replace('iso-8859-1', 'utf-8')
    const original = await pixelsOf(page, `data:image/svg+xml,${encodeURIComponent(markup)}`)
    seen.add(original)
    await chooseLogo(page, file)
    const shown = async () => pixelsOf(page, (await preview(page).getAttribute('src')) ?? '')
    await expect.poll(async () => (await shown()) === original, name).toBe(true)
  }
  expect(seen.size).toBe(4)

  const accepted = await preview(page).getAttribute('src')
  await chooseLogo(page, gzipSync(await sample('figma')))
  await expect(field(page, 'Logo')).toHaveAccessibleDescription(/compressed file, such as \.svgz/)
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer()
    transfer.items.add(new File(['<svg>\n<g onclick="run()"/></svg>'], 'logo.svg'))
    return transfer
  })
  await preview(page).dispatchEvent('drop', { dataTransfer })
  await expect(field(page, 'Logo')).toHaveAccessibleDescription(
    'Line 2: The attribute onclick of <g> is an event handler.',
  )
  expect(await preview(page).getAttribute('src')).toBe(accepted)
  await expectUsableAnywhere(page)

  await button(page, 'Discard changes').click()
  await expect(preview(page)).toHaveCount(0)
})

test('a failure without a message of its own has one to fall back on', async ({
  page,
  consoleErrors,
}) => {
  consoleErrors.allow(502)
  // What a proxy in front of the panel may answer.
  let body = ''
  await page.route('/api/admin/settings/**', (route) => route.fulfill({ status: 502, body }))
  await field(page, 'App name').fill('Tide')
  await button(page, 'Save settings').click()
  await expect(page.getByText('Failed to update settings')).toBeVisible()
  await expect(field(page, 'App name')).toHaveValue('Tide')

  await button(page, 'Reset Community link').click()
  await confirm(page, 'Reset')
  await expect(page.getByRole('alertdialog')).toContainText('Failed to reset setting')
  body = '<h1>Bad gateway</h1>'
  await confirm(page, 'Reset')
  await expect(page.getByRole('alertdialog')).toContainText(
    'Server returned HTML instead of JSON. Please try again.',
  )
})
