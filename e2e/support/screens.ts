/** The kit's controls and the shell's, worked as a person would. */

import { expect, type Locator, type Page } from '@playwright/test'
import type { Credentials } from './api.ts'

export function field(scope: Page | Locator, label: string): Locator {
  return scope.getByLabel(label, { exact: true })
}

export function button(scope: Page | Locator, name: string): Locator {
  return scope.getByRole('button', { name, exact: true })
}

/** Unlike a click, a key does not wait for its button to be enabled. */
export async function pressEnter(control: Locator): Promise<void> {
  await expect(control).toBeEnabled()
  await control.press('Enter')
}

export function rowOf(scope: Page | Locator, text: string): Locator {
  return scope.getByRole('row').filter({ hasText: text })
}

/** An alert that is no error, or a toast. */
export function statusOf(page: Page, text: string): Locator {
  return page.getByRole('status').filter({ hasText: text })
}

export function sidebar(page: Page): Locator {
  return page.getByRole('navigation', { name: 'Main' })
}

export function sidebarLink(page: Page, name: string): Locator {
  return sidebar(page).getByRole('link', { name, exact: true })
}

/** Needs the permission `clipboard-read`. */
export function clipboardText(page: Page): Promise<string> {
  return page.evaluate(() => navigator.clipboard.readText())
}

export async function fill(scope: Page | Locator, values: Record<string, string>): Promise<void> {
  for (const [label, value] of Object.entries(values)) await field(scope, label).fill(value)
}

/** Opens a select, searches it, and takes the option found. */
export async function choose(page: Page, label: string, option: string): Promise<void> {
  await page.getByRole('combobox', { name: label, exact: true }).click()
  await page.getByRole('searchbox', { name: 'Search options' }).fill(option)
  const options = page.getByRole('listbox').getByRole('option')
  await expect(options).toHaveCount(1)
  await options.filter({ hasText: option }).click()
}

export async function chooseByKeyboard(page: Page, label: string, option: string): Promise<void> {
  await pressEnter(page.getByRole('combobox', { name: label }))
  await expect(page.getByRole('searchbox', { name: 'Search options' })).toBeFocused()
  await page.keyboard.type(option)
  await expect(page.getByRole('listbox')).toHaveAttribute('aria-busy', 'false')
  await expect(page.getByRole('listbox').getByRole('option')).toHaveText([new RegExp(option)])
  await page.keyboard.press('ArrowDown')
  await page.keyboard.press('Enter')
  await expect(page.getByRole('listbox')).toBeHidden()
}

export async function pickFromMenu(page: Page, menu: string, item: string): Promise<void> {
  await button(page, menu).click()
  await page.getByRole('menuitem', { name: item, exact: true }).click()
}

/** Presses the open confirmation's button, after typing the name if it asks for one. */
export async function confirm(page: Page, verb: string, typedName?: string): Promise<void> {
  const dialog = page.getByRole('alertdialog')
  if (typedName) await dialog.getByRole('textbox').fill(typedName)
  await button(dialog, verb).click()
}

export async function follow(page: Page, entry: string): Promise<void> {
  await sidebarLink(page, entry).click()
}

export async function submitLogin(page: Page, { email, password }: Credentials): Promise<void> {
  await fill(page, { 'E-mail': email, Password: password })
  await button(page, 'Sign in').click()
}

/** Waits until a console shows this state. */
export function expectConnection(page: Page, state: string): Promise<void> {
  const status = page.getByRole('status', { name: 'Connection' })
  return expect(status).toHaveText(state, { timeout: 60_000 })
}
