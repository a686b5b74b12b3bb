import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { reasonFor } from '../api/src/jobs/verdict.ts'
import { findMessages } from './lib/find-messages.ts'

const ROOT = join(import.meta.dirname, '..')
const PLACEHOLDER = /\{(\d+)(?::(?:text|list|names|number|date))?\}/g

/** Files of tests, commands, settings, summaries, markup, headers and made-up names. */
const WITHOUT_MESSAGES =
  /\.test\.ts$|(^|\/)(testing|conformance|demo)\/|(marker|events\/routes|commands|suggestions|application\/endpoints|(mail|limits)\/settings|client-errors|settings\/images|svg\/write)\.ts$/

/** Texts that read like messages, by how they begin. */
const NOT_MESSAGES = [
  // Written to a node, or compared with what it says.
  '-A berth-',
  '[berth ',
  'Berth made this user',
  'exec ',
  'PermitRootLogin ',
  'pvecm ',
  // Stored as a name or a note, which are users' text from then on.
  'Held for VM',
  '{0} once the server',
  'Scheduled {0}$',
  // Notation.
  '{0}/{1} via',
  'Bearer error',
  'padding:',
  'private, no-cache',
  'row {0}',
  'ssh ',
]

function isMessage(text) {
  return !NOT_MESSAGES.some((start) => `${text}$`.startsWith(start))
}

function textsIn(...folders: string[]) {
  const found = folders.flatMap((folder) =>
    readdirSync(join(ROOT, folder), { recursive: true, encoding: 'utf8' })
      .filter((file) => file.endsWith('.ts') && !WITHOUT_MESSAGES.test(file))
      .map((file) => findMessages(readFileSync(join(ROOT, folder, file), 'utf8'))),
  )
  return {
    messages: new Set(found.flatMap(({ messages }) => [...messages]).filter(isMessage)),
    others: new Set(found.flatMap(({ others }) => [...others])),
  }
}

const contracts = textsIn('shared/contracts/src')
const api = textsIn(
  ...['drivers', 'features', 'http', 'jobs', 'watcher'].map((folder) => `api/src/${folder}`),
)
// An admin reads a reason without its last words.
for (const message of api.messages) api.messages.add(reasonFor({ isAdmin: true }, message))
// The API has both catalogues.
for (const message of contracts.messages) api.messages.delete(message)
for (const word of contracts.others) api.others.add(word)

const catalogues = readdirSync(join(ROOT, 'api/locales')).flatMap((language) => [
  { file: `api/locales/${language}/messages.json`, ...api },
  { file: `shared/contracts/locales/${language}/messages.json`, ...contracts },
])

describe.for(catalogues)('$file', ({ file, messages, others }) => {
  const catalogue: Record<string, string> = JSON.parse(readFileSync(join(ROOT, file), 'utf8'))

  test('translates every message', () => {
    const missing = [...messages].filter((message) => !catalogue[message])
    const entries = missing.map((message) => `  ${JSON.stringify(message)}: "",`).join('\n')
    expect(missing.length, `Add these to ${file}, and translate them:\n${entries}\n`).toBe(0)
  })

  test('has no entry that the source has lost', () => {
    const general = [...messages]
      .filter((message) => catalogue[message]?.includes(':text}'))
      .map((message) =>
        message.replace(/[.*+?^$()|[\]\\]/g, '\\$&').replace(PLACEHOLDER, '[\\w ]+'),
      )
    const specialCase = new RegExp(`^(${general.join('|')})$`)
    const isUsed = (text) => messages.has(text) || others.has(text) || specialCase.test(text)
    expect(Object.keys(catalogue).filter((english) => !isUsed(english))).toEqual([])
  })

  test('keeps the placeholders', () => {
    const placeholdersOf = (text: string) =>
      text
        .replace(PLACEHOLDER, '{$1}')
        .match(/\{.*?\}/g)
        ?.sort()
        .join()
    const differing = Object.entries(catalogue).filter(
      ([english, translation]) => placeholdersOf(english) !== placeholdersOf(translation),
    )
    expect(differing).toEqual([])
  })
})

test('each wording is a message, and what no user reads is not', () => {
  const { messages } = findMessages(`
    const verb = locked ? 'Locked' : 'Unlocked'
    record({ event: 'backup.lock', summary: \`\${verb} \${counted(count, 'backup')} of \${name}\` })
    found(row, 'backup')
    log.warn('a step failed')
    throw new Error('This cannot happen.')
  `)
  expect([...messages]).toEqual([
    'Locked {0} backup of {1}',
    'Locked {0} backups of {1}',
    'Unlocked {0} backup of {1}',
    'Unlocked {0} backups of {1}',
    'There is no such backup.',
  ])
})
