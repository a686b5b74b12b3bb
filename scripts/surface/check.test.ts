import { mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import * as v from 'valibot'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import {
  choice,
  type Endpoint,
  integer,
  one,
  optional,
  text,
} from '../../shared/contracts/src/index.ts'
import { root } from '../lib/parts.ts'
import { check } from './check.ts'
import { describeCall, describeRoute } from './describe-endpoint.ts'
import { describeExports } from './describe-exports.ts'
import { parseRecord, printRecord } from './record.ts'
import { CALLS, literal, type Shape, type Surface, union } from './shape.ts'

const folder = mkdtempSync(join(tmpdir(), 'berth-surface-'))
const record = join(folder, 'released.txt')
afterAll(() => rmSync(folder, { recursive: true }))

/** Records `released`, and then tries to record `current`. */
function update(released: Surface, current: Surface) {
  writeFileSync(record, printRecord(released))
  return check(record, current, { update: true })
}

function expectBreak(released: Surface, current: Surface, problem: string) {
  expect(update(released, current)).toEqual({
    ok: false,
    message: expect.stringContaining(problem),
  })
  expect(readFileSync(record, 'utf8')).toBe(printRecord(released))
}

function expectGrowth(released: Surface, current: Surface) {
  expect(update(released, current)).toEqual({
    ok: true,
    message: expect.stringMatching(/^Recorded/),
  })
  expect(readFileSync(record, 'utf8')).toBe(printRecord(current))
}

describe('a package', () => {
  const SOURCE = `
    import type { ComponentProps, ComponentType, ReactNode } from 'react'
    interface Look { size?: 'small' | 'large'; width?: number | string }
    interface Props extends Look, ComponentProps<'button'> {
      label: string
      hint?: string
      onPick?: (id: number, name: string) => void
      row?: ComponentType<{ id: number; odd: boolean }>
    }
    export declare function Button(props: Props): ReactNode
    export interface Session { user: string; theme: 'dark' | 'light'; tags: string[] }
    export declare function useSession(): Session
    export declare function Greeting(props: { session: Session }): ReactNode
    export declare function load<Row extends object>(rows: readonly Row[], page?: number): Promise<Row>
    export declare class Failure { constructor(status: number); status: number }
    export interface Tree { name: string; children?: Tree[] }
    export const LONGEST = 40
  `
  const BREAKS = [
    ['a removed function', 'export declare function load', 'declare function load', 'load is gone'],
    ['a removed type', 'export interface Tree', 'interface Tree', 'type Tree is gone'],
    ['a removed optional prop', 'hint?: string', '', 'Button(props).hint is gone'],
    [
      'a new required prop',
      'label: string',
      'label: string; tone: string',
      'Button(props).tone is now required',
    ],
    ['a prop made required', 'hint?:', 'hint:', 'Button(props).hint is now required'],
    ['a lost choice', "'small' | 'large'", "'small'", 'size no longer takes "large"'],
    ['a narrowed prop', 'number | string', 'number', 'width no longer takes string'],
    ['lost inherited props', ", ComponentProps<'button'>", '', 'ButtonHTMLAttributes is gone'],
    ['a callback that is told less', ', name: string) =>', ') =>', 'onPick(name) is gone'],
    ['a component that is told less', '; odd: boolean', '', 'row.odd is gone'],
    ['a new required parameter', 'page?: number', 'page: number', 'load(page) is now required'],
    ['a removed parameter', ', page?: number', '', 'load(page) is gone'],
    [
      'a list that must be writable',
      'readonly Row[]',
      'Row[]',
      'load(rows) no longer takes ReadonlyArray',
    ],
    [
      'a tighter constraint',
      'extends object',
      'extends { id: number }',
      'load<Row> no longer takes object',
    ],
    ['a result that may be null', 'Promise<Row>', 'Promise<Row | null>', 'load() may now be null'],
    ['a removed result', 'user: string;', '', 'useSession().user is gone'],
    ['a result made optional', 'user:', 'user?:', 'useSession().user may now be missing'],
    ['a result of another type', 'string[]', 'number[]', 'useSession().tags[] may now be number'],
    ['a renamed choice', "'dark'", "'night'", 'useSession().theme has lost "dark"'],
    ['a class without a field', '; status: number }', ' }', 'Failure().status is gone'],
    [
      'a recursive type without a field',
      'name: string; children',
      'children',
      'type Tree.name is gone',
    ],
  ] as const
  const GROWTH = [
    ['a new export', 'export const', 'export const SHORTEST = 1; export const'],
    ['a new optional prop', 'label: string', 'label: string; tone?: string'],
    ['a prop made optional', 'label:', 'label?:'],
    ['a widened prop', 'hint?: string', 'hint?: ReactNode'],
    ['a new choice', "'small'", "'tiny' | 'small'"],
    ['a callback that is told more', 'name: string) =>', 'name: string, index: number) =>'],
    ['a new optional parameter', 'page?: number', 'page?: number, size?: number'],
    ['a new result, which a component takes back', 'user: string;', 'user: string; since: number;'],
    ['a new choice in a result', "'dark'", "'dark' | 'dim'"],
  ] as const
  const UNSEEN = [
    ['a renamed private type', /\bProps\b/g, 'ButtonProps'],
    ['renamed parameters', /Row|rows/g, 'Item'],
    ["a constant's value", '40', '60'],
  ] as const

  const surfaces = new Map<string, Surface>()
  const surfaceWith = (change: string) => surfaces.get(change)!

  beforeAll(() => {
    symlinkSync(join(root, 'shared/ui/node_modules'), join(folder, 'node_modules'))
    const changes = [['nothing', '', ''] as const, ...BREAKS, ...GROWTH, ...UNSEEN]
    const files = changes.map(([, from, to], index) => {
      const file = join(folder, `${index}.ts`)
      expect(SOURCE).toMatch(from)
      writeFileSync(file, SOURCE.replace(from, to))
      return file
    })
    for (const [index, entries] of describeExports(files, join(root, 'tsconfig.json')).entries()) {
      surfaces.set(changes[index][0], new Map([['kit', { entries }]]))
    }
  })

  test.each(BREAKS)('breaks by %s', (change, _from, _to, problem) => {
    expectBreak(surfaceWith('nothing'), surfaceWith(change), problem)
  })

  test.each(GROWTH)('grows by %s', (change) => {
    expectGrowth(surfaceWith('nothing'), surfaceWith(change))
  })

  test.each(UNSEEN)('is the same after %s', (change, _from, _to) => {
    expect(update(surfaceWith('nothing'), surfaceWith(change)).message).toMatch(/as recorded/)
  })
})

describe('an endpoint', () => {
  const body = { name: text(60), size: optional(integer(1, 100)), kind: choice(['a', 'b']) }
  const reply = { id: v.number(), state: v.picklist(['on', 'off']), note: v.nullable(v.string()) }
  const taking = (entries: v.ObjectEntries) => ({ body: v.object({ ...body, ...entries }) })
  const giving = (entries: v.ObjectEntries) => ({
    response: one(v.object({ ...reply, ...entries })),
  })

  function surfaceWith(changes: Partial<Endpoint>): Surface {
    const endpoint: Endpoint = {
      id: 'things.create',
      summary: 'Create a thing',
      access: 'user',
      method: 'POST',
      path: '/api/things',
      ...taking({}),
      ...giving({}),
      ...changes,
    }
    return new Map([
      ['endpoints', { entries: new Map([['createThing', describeRoute(endpoint)]]) }],
      [CALLS, { entries: new Map([[endpoint.id, describeCall(endpoint)]]) }],
    ])
  }

  test.each<[string, Partial<Endpoint>, string]>([
    ['another id', { id: 'things.add' }, 'things.create is gone'],
    ['another method', { method: 'PUT' }, 'has lost "POST /api/things"'],
    ['another path', { path: '/api/stuff' }, 'has lost "POST /api/things"'],
    ['fewer callers', { access: 'admin' }, 'has lost "user"'],
    ['a new required field', taking({ owner: text() }), 'body.owner is now required'],
    ['a new required query', { query: v.object({ on: text() }) }, 'query is now required'],
    [
      'a field that it no longer reads',
      { body: v.omit(v.object(body), ['size']) },
      'body.size is gone',
    ],
    ['a shorter text', taking({ name: text(40) }), 'name is limited to [1..40], and was [1..60]'],
    [
      'a higher minimum',
      taking({ size: optional(integer(2, 100)) }),
      'size is limited to [2..100]',
    ],
    ['a lost choice', taking({ kind: choice(['a']) }), 'kind no longer takes "b"'],
    ['a refused null', taking({ size: v.optional(integer(1, 100)) }), 'size no longer takes null'],
    [
      'a reply without a field',
      { response: one(v.omit(v.object(reply), ['id'])) },
      'data.id is gone',
    ],
    ['a field that may be null', giving({ id: v.nullable(v.number()) }), 'data.id may now be null'],
    ['a field of another type', giving({ id: v.string() }), 'data.id may now be string'],
    ['no reply', { response: undefined }, 'things.create() may now be void'],
  ])('breaks by %s', (_, changes, problem) => {
    expectBreak(surfaceWith({}), surfaceWith(changes), problem)
  })

  test.each<[string, Partial<Endpoint>]>([
    ['more callers', { access: 'anyone' }],
    ['a new optional field', taking({ owner: optional(text()) })],
    ['a new optional query', { query: v.object({ on: optional(text()) }) }],
    ['a longer text', taking({ name: text(80) })],
    ['a new choice', taking({ kind: choice(['a', 'b', 'c']) })],
    ['a new field in the reply', giving({ age: v.number() })],
    ['a new state', giving({ state: v.picklist(['on', 'off', 'paused']) })],
    ['a field that is never null', giving({ note: v.string() })],
  ])('grows by %s', (_, changes) => {
    expectGrowth(surfaceWith({}), surfaceWith(changes))
  })
})

describe('what the host provides', () => {
  function kit(version: string, ...variables: string[]): Surface {
    const entries = new Map<string, Shape>([['variables', union(variables.map(literal))]])
    return new Map([['@berth/ui CSS variables', { version, entries }]])
  }
  const released = kit('1.2.0', '--gutter', '--radius')

  test('breaks by a lost name, a lost section or another major version', () => {
    expectBreak(released, kit('1.3.0', '--radius'), 'has lost "--gutter"')
    expectBreak(released, new Map(), '@berth/ui CSS variables is gone')
    expectBreak(released, kit('2.0.0', '--gutter', '--radius'), 'is outside ^1.2.0')
  })

  test('grows only with a new minor version', () => {
    const names = ['--gutter', '--radius', '--gap']
    expectBreak(
      released,
      kit('1.2.1', ...names),
      'Set "version" in shared/ui/package.json to 1.3.0',
    )
    expectGrowth(released, kit('1.3.0', ...names))
  })

  test('fails the check until its growth is recorded', () => {
    const grown = kit('1.3.0', '--gutter', '--radius', '--gap')
    writeFileSync(record, printRecord(released))

    expect(check(record, grown, { update: false })).toEqual({
      ok: false,
      message: expect.stringContaining('Run `npm run surface -- --update`'),
    })
    check(record, grown, { update: true })
    expect(check(record, grown, { update: false }).ok).toBe(true)
  })
})

describe('the record', () => {
  const committed = readFileSync(join(import.meta.dirname, 'released.txt'), 'utf8')

  test('reads the same with Windows line ends', () => {
    expect(parseRecord(committed.replace(/\r?\n/g, '\r\n'))).toEqual(parseRecord(committed))
  })

  test('names the entry that a bad merge damaged', () => {
    writeFileSync(record, '## kit\n\nButton = (props: { label: string\n<<<<<<< HEAD\n')

    expect(() => check(record, new Map(), { update: true })).toThrow(
      /released\.txt: Button: Expected/,
    )
  })
})
