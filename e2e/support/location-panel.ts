/** The smallest form in the panel, on which the kit's own tests work. */

import { expect, type Page } from '@playwright/test'

export const locationPanel = (page: Page) => page.getByRole('dialog', { name: /location$/ })
export const shortCode = (page: Page) => page.getByRole('textbox', { name: 'Short code' })

export async function openNewLocation(page: Page) {
  await page.goto('/admin/locations')
  await page.getByRole('link', { name: 'Create location' }).click()
  await expect(shortCode(page)).toBeFocused()
}
