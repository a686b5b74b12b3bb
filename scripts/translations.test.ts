import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'

const ROOT = join(import.meta.dirname, '..')
const PLURAL = /_(zero|one|two|few|many|other)$/

const apps = [
  'host',
  'shared/ui',
  'deploy/template',
  ...readdirSync(join(ROOT, 'remotes')).map((name) => `remotes/${name}`),
]
const files = apps.flatMap((app) =>
  readdirSync(join(ROOT, app, 'locales'))
    .filter((language) => language !== 'en_US')
    .flatMap((language) =>
      readdirSync(join(ROOT, app, 'locales', language)).map((file) => ({ app, language, file })),
    ),
)

function textsIn(app: string, language: string, file: string): Map<string, string> {
  const flat = (tree: object, prefix: string) =>
    Object.entries(tree).flatMap(([key, value]) =>
      typeof value === 'string' ? [[prefix + key, value]] : flat(value, `${prefix}${key}.`),
    )
  return new Map(
    flat(JSON.parse(readFileSync(join(ROOT, app, 'locales', language, file), 'utf8')), ''),
  )
}

/** By key. A plural's forms count as one key, since a form may spell its number out. */
function placeholdersOf(texts: Map<string, string>) {
  const found: Record<string, Set<string>> = {}
  for (const [key, text] of texts) {
    const base = key.replace(PLURAL, '_(plural)')
    found[base] = new Set([...(found[base] ?? []), ...(text.match(/\{\{.*?\}\}/g) ?? [])])
  }
  return found
}

/** The forms that the language needs for whole numbers, and `_zero` where English has one. */
function pluralKeys(original: Map<string, string>, language: string): string[] {
  const rules = new Intl.PluralRules(language.replaceAll('_', '-'))
  const forms = new Set(Array.from({ length: 200 }, (_, count) => rules.select(count)))
  return [...original.keys()].flatMap((key) => {
    if (key.endsWith('_zero')) return [key]
    return key.endsWith('_other') ? [...forms].map((form) => key.replace(PLURAL, `_${form}`)) : []
  })
}

test.for(files)(
  '$app $language $file has the keys and placeholders of en_US',
  ({ app, language, file }) => {
    const [original, translated] = [textsIn(app, 'en_US', file), textsIn(app, language, file)]
    expect(placeholdersOf(translated)).toEqual(placeholdersOf(original))
    expect(pluralKeys(original, language).filter((key) => !translated.has(key))).toEqual([])
    expect([...translated].filter(([, text]) => text.trim() === '')).toEqual([])
  },
)
