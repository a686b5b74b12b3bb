import { expect, test } from 'vitest'
import { startSite, writeHost } from './testing/site.ts'

const GERMAN = { 'locales/de_DE/shell.json': '{"menu":{"open":"Öffnen"}}' }

test.for([
  ['', 'en_US'],
  ['de', 'de_DE'],
  ['de-CH,en;q=0.8', 'de_DE'],
  ['fr-FR, de;q=0.5, en-GB;q=0.7', 'en_US'],
  ['fr, DE-de;q=0.1', 'de_DE'],
  ['de;q=0, *', 'en_US'],
  ['"><script>;;q=', 'en_US'],
])('a browser that asks for “%s” gets %s', async ([header, locale]) => {
  const { root, open } = await startSite()
  writeHost(root, GERMAN)
  const { boot, body } = await open('/', '', { 'accept-language': header })
  expect(boot.locale).toBe(locale)
  expect(body).toContain(`<html lang="${locale.replace('_', '-')}">`)
})

test("a user's choice wins while it is shipped, and English fills its gaps", async () => {
  const { root, open } = await startSite()
  writeHost(root)
  expect((await open('/', 'as=german')).boot.locale).toBe('en_US')

  writeHost(root, GERMAN)
  const { boot } = await open('/', 'as=german', { 'accept-language': 'en-US' })
  expect(boot.translations).toEqual({
    shell: { menu: { open: 'Öffnen' } },
    ui: {},
    messages: expect.objectContaining({ 'Must be text.': 'Muss Text sein.' }),
  })
  expect(boot.fallbackTranslations).toEqual({
    shell: { menu: { logOut: 'Log out' } },
    ui: { cancel: 'Cancel' },
  })
})
