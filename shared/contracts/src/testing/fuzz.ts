import fc from 'fast-check'
import type * as v from 'valibot'
import { expect, test } from 'vitest'
import { validate } from '../validate.ts'
import { damaged } from './damage.ts'
import { seeded } from './seeded.ts'

export { damaged, seeded }

export interface Parser<Value = unknown> {
  /** Text that it accepts. */
  samples: readonly string[]
  /** It refuses by giving null, or by throwing a `refusal`. */
  read(text: string): Value | null | Promise<Value | null>
  refusal?: abstract new (...parameters: never[]) => Error
  /** Asserts what is true of any value that it gives. */
  check?(value: Value, text: string): unknown
  /** What this writes must read back as the same value. */
  write?(value: Value): string
  /** Cases that once went wrong, each with the value that it must give, or null for a refusal. */
  cases?: readonly [text: string, value: unknown][]
  runs?: number
}

const SLIP = /undefined|NaN|\[object |Invalid (Date|\w+: Expected)/

/** A test for each parser: any text gives a sound value or the parser's own refusal. */
export function fuzz(parsers: Record<string, Parser>) {
  test.for(Object.entries(parsers))('%s survives any text', async ([, parser]) => {
    for (const sample of parser.samples)
      expect(await attempt(parser, sample), sample).not.toBeNull()
    for (const [text, value] of parser.cases ?? []) {
      expect(await attempt(parser, text), text).toEqual(value)
    }
    const property = fc.asyncProperty(damaged(parser.samples), async (text) => {
      await attempt(parser, text)
    })
    await fc.assert(property, seeded(parser.runs))
  })
}

/** The `read` of a contract's field. */
export function through(field: v.GenericSchema) {
  return (text: unknown) => {
    const checked = validate(field, text)
    if (checked.ok) return checked.value
    for (const problem of Object.values(checked.errors).flat()) expectClear(problem, String(text))
    return null
  }
}

async function attempt(parser: Parser, text: string) {
  let value: unknown
  try {
    value = await parser.read(text)
  } catch (error) {
    if (!parser.refusal || !(error instanceof parser.refusal)) throw error
    expectClear(error.message, text)
    return null
  }
  if (value === null) return null
  if (hasBrokenNumber(value)) expect.fail('The value holds NaN, an infinity or an invalid date.')
  await parser.check?.(value, text)
  if (parser.write) expect(await parser.read(parser.write(value))).toEqual(value)
  return value
}

function expectClear(problem: string, text: string) {
  if (problem === '' || (SLIP.test(problem) && !SLIP.test(text))) {
    expect.fail(`The refusal is not clear: "${problem}"`)
  }
}

function hasBrokenNumber(value: unknown) {
  if (typeof value === 'number' || value instanceof Date) return !Number.isFinite(Number(value))
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value)) return false
  const isCollection = value instanceof Map || value instanceof Set
  return (isCollection ? [...value.values()] : Object.values(value)).some(hasBrokenNumber)
}
