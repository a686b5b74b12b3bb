/** The format of `environments/<name>.json`. */

import { hashSchema, nameSchema, versionSchema } from '@berth/build/manifest'
import * as v from 'valibot'
import { parseJsonFile } from './json-file.ts'
import { changedPins, type Pins } from './pins.ts'

const MOST_PINS = 40
const PIN = 'Must be "bundled", or an object with a version and a hash.'
const fixed = v.strictObject({ version: versionSchema, hash: hashSchema }, PIN)

export function byRemote<S extends v.GenericSchema>(
  pin: S,
): v.GenericSchema<unknown, Record<string, v.InferOutput<S>>> {
  const message = 'Must be an object with a pin for each remote.'
  return v.pipe(
    v.unknown(),
    // `record` would take a list for an object.
    v.check((input) => !Array.isArray(input), message),
    v.record(nameSchema, pin, message),
    v.check(
      (pins) => Object.keys(pins).length <= MOST_PINS,
      `Must have at most ${MOST_PINS} pins.`,
    ),
  )
}

export const previewsSchema = v.optional(v.boolean('Must be true or false.'), false)

/** What an environment decides. A remote without a pin is bundled, if Berth comes with it. */
export interface State {
  remotes: Pins
  /** Whether admins may preview versions that are not pinned. */
  previews: boolean
}

export interface Revision extends State {
  revision: number
  /** A command's name, or `edit` for a change to the file itself, of which no more is known. */
  action: string
  at: string | null
  by: string | null
  why: string | null
}

const date = v.pipe(
  v.string(),
  v.isoTimestamp(),
  v.check((text) => !Number.isNaN(Date.parse(text)), 'Must be like 2026-01-31T12:00:00Z.'),
)

export const historySchema: v.GenericSchema<unknown, Revision[]> = v.array(
  v.looseObject({
    revision: v.pipe(v.number(), v.integer()),
    action: v.string(),
    at: v.nullable(date),
    by: v.nullable(v.string()),
    why: v.nullable(v.string()),
    remotes: byRemote(fixed),
    previews: previewsSchema,
  }),
)

const fileSchema = v.object(
  {
    remotes: byRemote(
      v.lazy((input) => (typeof input === 'string' ? v.literal('bundled', PIN) : fixed)),
    ),
    previews: previewsSchema,
    history: v.optional(historySchema, []),
  },
  'Must be an object with the key "remotes".',
)

export interface Environment extends State {
  name: string
  revision: number
  /** The recent revisions, oldest first. The last is the present one. */
  history: Revision[]
  /** The remotes that the file calls `bundled`, which must then come with Berth. */
  namedBundled: string[]
}

export function parseEnvironment(name: string, bytes: Buffer, source: string): Environment {
  const file = parseJsonFile(fileSchema, bytes, source)
  const pins = Object.entries(file.remotes)
  const state: State = {
    remotes: Object.fromEntries(
      pins.flatMap(([remote, pin]) => (pin === 'bundled' ? [] : [[remote, pin]])),
    ),
    previews: file.previews,
  }
  const last = file.history.at(-1)
  const edited = !last || differ(last, state)
  const revision = (last?.revision ?? 0) + (edited ? 1 : 0)
  const edit = { revision, action: 'edit', at: null, by: null, why: null, ...state }
  return {
    name,
    revision,
    ...state,
    history: edited ? [...file.history, edit] : file.history,
    namedBundled: pins.flatMap(([remote, pin]) => (pin === 'bundled' ? remote : [])),
  }
}

export function differ(a: State, b: State): boolean {
  return a.previews !== b.previews || changedPins(a.remotes, b.remotes).length > 0
}

/** A revision to a line, below the pins, so that the file stays easy to read and to mend. */
export function formatEnvironment({ remotes, previews }: State, history: Revision[]): Buffer {
  const head = JSON.stringify({ remotes, previews }, null, 2).replace(/\n\}$/, '')
  const lines = history.map((revision) => `    ${JSON.stringify(revision)}`)
  return Buffer.from(`${head},\n  "history": [\n${lines.join(',\n')}\n  ]\n}\n`)
}
