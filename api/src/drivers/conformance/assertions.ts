/** Their messages are for an operator, who has not read the check. */

import assert from 'node:assert/strict'
import { inspect, isDeepStrictEqual } from 'node:util'
import { NoConsole } from '../consoles.ts'
import { DriverError, type DriverFault } from '../driver.ts'

const LONGEST_SHOWN_WHOLE = 400

type Pattern<T> = T extends readonly (infer Item)[]
  ? readonly Pattern<Item>[]
  : T extends object
    ? { [Key in keyof T]?: Pattern<T[Key]> }
    : T

/** Objects may have more fields than the pattern. Lists must have its length. */
export function assertLike<T>(what: string, actual: T, pattern: NoInfer<Pattern<T>>): void {
  assertSame(what, cutTo(pattern, actual), pattern)
}

export function assertSame(what: string, actual: unknown, expected: unknown): void {
  if (isDeepStrictEqual(actual, expected)) return
  const [path, found, wanted] = firstDifference('', actual, expected)
  assert.fail(`${what}${path && ` (${path})`}: got ${shown(found)}, expected ${shown(wanted)}.`)
}

/** Any other failure is thrown as it is, since it has the node's own reason. */
export async function assertFault(
  what: string,
  call: Promise<unknown>,
  fault: DriverFault,
  quoting = '',
): Promise<void> {
  const error = await failureOf(what, call)
  if (!(error instanceof DriverError)) throw error
  assert.ok(
    error.fault === fault && error.message.includes(quoting),
    `${what} failed as "${error.fault}", expected "${fault}"${quoting && ` with "${quoting}"`}: ${error.message}`,
  )
}

export async function assertStopped(what: string, call: Promise<unknown>): Promise<void> {
  const error = await failureOf(what, call)
  if (!(error instanceof NoConsole && error.reason === 'stopped')) throw error
}

function failureOf(what: string, call: Promise<unknown>): Promise<unknown> {
  return call.then(
    () => assert.fail(`${what} was not refused.`),
    (error: unknown) => error,
  )
}

function cutTo(pattern: unknown, value: unknown): unknown {
  if (!isObject(pattern) || !isObject(value)) return value
  if (Array.isArray(value)) return value.map((item, index) => cutTo(pattern[index], item))
  return Object.fromEntries(
    Object.entries(pattern).map(([key, part]) => [key, cutTo(part, value[key])]),
  )
}

function firstDifference(path: string, a: unknown, b: unknown): [string, unknown, unknown] {
  if (!isObject(a) || !isObject(b)) return [path, a, b]
  if (a.length !== b.length && shown([a, b]).length < LONGEST_SHOWN_WHOLE) return [path, a, b]
  const key = Object.keys({ ...a, ...b }).find((each) => !isDeepStrictEqual(a[each], b[each]))
  if (key === undefined) return [path, a, b]
  return firstDifference(path ? `${path}.${key}` : key, a[key], b[key])
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null
}

function shown(value: unknown): string {
  return inspect(value, { depth: 4, breakLength: Number.POSITIVE_INFINITY, compact: true })
}
