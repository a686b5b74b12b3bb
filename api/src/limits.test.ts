import { readFileSync } from 'node:fs'
import * as contracts from '@berth/contracts'
import { LARGEST_RANGE } from '@berth/contracts/ip'
import * as v from 'valibot'
import { expect, test } from 'vitest'
import { DEFAULT_RATES, LIMITS, THROTTLES } from './limits.ts'
import { ENDPOINTS } from './web/endpoints.ts'
import { stagesOf } from './web/openapi/stages.ts'

const figure = (count: number) => count.toLocaleString('en-US')
const size = (bytes: number) =>
  bytes < contracts.MIB ? `${bytes / 1024} KiB` : `${bytes / contracts.MIB} MiB`
const rate = ({ allowed, seconds = 60 }) =>
  `${figure(allowed)} ${seconds === 60 ? 'a minute' : `in ${seconds / 60} minutes`}`
const each = (figures: object, spell) =>
  Object.fromEntries(Object.entries(figures).map(([name, value]) => [name, spell(value)]))

test('docs/limits.md states every limit as the code has it, and no other', () => {
  const page = readFileSync(new URL('../../docs/limits.md', import.meta.url), 'utf8')
  const rows = [...page.matchAll(/^\| `([\w-]+)` +\| (.*?) +\|/gm)]
  const { head, body, backlog, ...counts } = LIMITS
  const sizes = {
    head,
    body,
    backlog,
    'import-body': contracts.importAddresses.largestBody,
    'report-body': contracts.reportLoadError.largestBody,
    'console-message': contracts.LARGEST_CONSOLE_MESSAGE_BYTES,
  }
  const ofContracts = {
    tokens: contracts.MOST_ACCOUNT_TOKENS,
    'ssh-keys': contracts.MOST_SSH_KEYS,
    'firewall-rules': contracts.MOST_FIREWALL_RULES,
    'mounted-isos': contracts.MOST_MOUNTED_ISOS,
    'server-addresses': contracts.MOST_SERVER_ADDRESSES,
    'new-addresses': LARGEST_RANGE,
    'bulk-servers': contracts.MOST_BULK_SERVERS,
    webhooks: contracts.MOST_WEBHOOKS,
  }
  expect(Object.fromEntries(rows.map(([, name, stated]) => [name, stated]))).toEqual({
    ...each(sizes, size),
    ...each({ ...counts, ...ofContracts }, figure),
    ...each(DEFAULT_RATES, (allowed) => rate({ allowed })),
    ...each(THROTTLES, rate),
  })
})

const FIXED = ['number', 'boolean', 'null', 'literal', 'picklist', 'never']
const BOUNDS = ['max_length', 'max_code_points', 'max_entries', 'length', 'picklist']

/** The paths at which a schema takes a text, a list or a record of any length, or takes anything. */
function unboundedIn(schema, path: string): string[] {
  const stages = stagesOf(schema)
  const types = stages.map(({ type }) => type)
  const [first] = stages
  // A number sent as text is bounded by its value, and a blank by being nothing.
  const isBlank = types.includes('transform') && v.safeParse(schema, ' ').output === null
  if (types.includes('max_value') || (isBlank && !v.is(schema, 'x'))) return []
  const own = types.some((type) => BOUNDS.includes(type)) ? [] : [path]

  if (FIXED.includes(first.type)) return []
  if (first.wrapped) return unboundedIn(first.wrapped, path)
  if (first.getter) {
    return (first.forms ?? [first.getter('x')]).flatMap((form) => unboundedIn(form, path))
  }
  if (first.type === 'string') return own
  if (first.type === 'union') {
    return own.length === 0 ? [] : first.options.flatMap((option) => unboundedIn(option, path))
  }
  if (first.type === 'array') {
    // A list may be counted first, and its items read in a later stage.
    const { item } = stages.findLast(({ type }) => type === 'array')
    return [...own, ...unboundedIn(item, `${path}[]`)]
  }
  if (first.type === 'record') return [...own, ...unboundedIn(first.value, `${path}.*`)]
  if (!first.entries) return [path]
  const takesOtherKeys = first.type === 'loose_object' || (first.rest && v.is(first.rest, 'x'))
  return [
    ...(takesOtherKeys ? own : []),
    ...Object.entries(first.entries).flatMap(([key, entry]) =>
      unboundedIn(entry, `${path}.${key}`),
    ),
  ]
}

/** Released with no bound in the schema. An SVG's is in its own check, and the events' is `values`. */
const BOUNDED_OTHERWISE = [
  'admin.settings.bulk body.settings.favicon_svg',
  'admin.settings.bulk body.settings.logo_svg',
  'admin.settings.check-svg body.svg',
  'admin.webhooks.create body.events',
  'admin.webhooks.update body.events',
]

test('every text, list and record that a contract takes has a largest size', () => {
  const unbounded = ENDPOINTS.flatMap((endpoint) =>
    ['params', 'query', 'body'].flatMap((part) =>
      endpoint[part] ? unboundedIn(endpoint[part], `${endpoint.id} ${part}`) : [],
    ),
  )
  expect([...new Set(unbounded)].toSorted(), 'Give each new one a v.maxLength().').toEqual(
    BOUNDED_OTHERWISE,
  )
})

test('an input without one is found, however it is wrapped', () => {
  const { optional, text, withDefault, either, ids } = contracts
  const body = v.object({
    name: text(),
    nodes: optional(ids(5)),
    note: optional(v.string()),
    tags: withDefault(v.array(text()), []),
    lines: v.pipe(v.array(v.string()), v.maxLength(3)),
    labels: v.record(text(), text()),
    more: v.looseObject({}),
    any: v.unknown(),
    form: either(v.object({}), v.object({ why: v.union([v.number(), v.string()]) }), () => false),
  })
  expect(unboundedIn(body, '').join(' ')).toBe('.note .tags .lines[] .labels .more .any .form.why')
})
