/** The text of the record. A long shape that occurs twice is written once, and is `#Name` elsewhere. */

import { parseShape } from './parse.ts'
import { printEntry, printLine } from './print.ts'
import { fingerprint, partsOf, type Section, type Shape, type Surface } from './shape.ts'

const HEADER =
  'What remotes may rely on, as released. `npm run surface -- --update` writes it; docs/remotes.md explains it.'
const SHARED = 'shapes that occur more than once'
/** A shorter shape is clearer in its place than under a name. */
const SHORTEST_SHARED = 80
const SHORTEST_EXPORTED = 36

interface Definition {
  name: string
  shape: Shape
  /** Whether an exported type of that name spells it out. */
  exported: boolean
}

export function printRecord(surface: Surface): string {
  const definitions = definitionsIn(surface)
  const definitionOf = (shape: Shape): Definition | undefined => definitions.get(fingerprint(shape))
  const abbreviate = (shape: Shape): string | undefined => {
    const definition = definitionOf(shape)
    return definition && `#${definition.name}`
  }
  const print = (title: string, { version, entries }: Section): string => {
    const lines = [...entries]
      .toSorted(byName)
      .map(([name, shape]) =>
        printEntry(name, shape, abbreviate, name === `type ${definitionOf(shape)?.name}`),
      )
    return [`## ${title}${version === undefined ? '' : ` (${version})`}`, '', ...lines].join('\n')
  }
  const shared = [...definitions.values()].filter(({ exported }) => !exported)
  const entries = new Map(shared.map(({ name, shape }) => [`type ${name}`, shape]))
  const sections = [...surface].map(([title, section]) => print(title, section))
  return `${[HEADER, ...sections, print(SHARED, { entries })].join('\n\n')}\n`
}

function byName([a]: [string, Shape], [b]: [string, Shape]): number {
  return a < b ? -1 : 1
}

/** By fingerprint. */
function definitionsIn(surface: Surface): Map<string, Definition> {
  const entries = [...surface.values()].flatMap((section) => [...section.entries].toSorted(byName))
  const types = entries.flatMap(([key, shape]) =>
    key.startsWith('type ') ? [{ name: key.slice(5), shape }] : [],
  )
  const definitions = new Map<string, Definition>()
  const taken = new Set(types.map(({ name }) => name))

  for (const { name, shape } of types) {
    const isUnique = types.filter((other) => other.name === name).length === 1
    const isShort = printLine(shape).length < SHORTEST_EXPORTED
    if (!isUnique || isShort || definitions.has(fingerprint(shape))) continue
    definitions.set(fingerprint(shape), { name, shape, exported: true })
  }

  const firstNames = new Map<string, string>()
  function visit(shape: Shape, place: string): void {
    const key = fingerprint(shape)
    const label = 'label' in shape ? shape.label : undefined
    const name = definitions.get(key)?.name ?? label ?? pascalCase(place)
    if (definitions.has(key) || isWorthAName(shape)) {
      const firstName = firstNames.get(key)
      if (firstName !== undefined) {
        if (!definitions.has(key))
          definitions.set(key, { name: freeName(firstName, taken), shape, exported: false })
        return
      }
      firstNames.set(key, name)
    }
    for (const [part, partName] of partsOf(shape)) visit(part, `${name} ${partName}`)
  }
  for (const [key, shape] of entries) visit(shape, key.replace(/^type /, ''))
  return definitions
}

function isWorthAName(shape: Shape): boolean {
  const isSeveral = shape.kind === 'union' || (shape.kind === 'fields' && shape.fields.length > 1)
  return isSeveral && printLine(shape).length >= SHORTEST_SHARED
}

function pascalCase(text: string): string {
  return (
    text.replace(/\b[A-Z_]{2,}\b/g, (constant) => constant.toLowerCase()).match(/[A-Za-z\d]+/g) ??
    []
  )
    .map((word) => word.charAt(0).toUpperCase() + word.slice(1))
    .join('')
}

function freeName(wanted: string, taken: Set<string>): string {
  let name = wanted
  for (let count = 2; taken.has(name); count++) name = `${wanted}${count}`
  taken.add(name)
  return name
}

export function parseRecord(text: string): Surface {
  const sections = text.replaceAll('\r\n', '\n').split(/^## /m).slice(1).map(splitSection)
  const texts = new Map(sections.flatMap(({ entries }) => entries))
  const read = (name: string, source: string): Shape => {
    try {
      return parseShape(source, (other) => {
        const definition = texts.get(`type ${other}`)
        if (definition === undefined) throw new Error(`There is no type ${other}.`)
        return read(other, definition)
      })
    } catch (error) {
      throw new Error(`${name}: ${(error as Error).message}`, { cause: error })
    }
  }
  return new Map(
    sections
      .filter(({ title }) => title !== SHARED)
      .map(({ title, version, entries }) => [
        title,
        { version, entries: new Map(entries.map(([name, source]) => [name, read(name, source)])) },
      ]),
  )
}

function splitSection(text: string): {
  title: string
  version?: string
  entries: [name: string, source: string][]
} {
  // An entry's further lines start with a space or a closing brace.
  const [heading = '', ...lines] = text.trim().split(/\n+(?=[^\s}])/)
  const [, title = heading, version] = /^(.+) \((\S+)\)$/.exec(heading) ?? []
  const entries = lines.map((line): [string, string] => {
    const [name = '', ...source] = line.split(' = ')
    return [name, source.join(' = ')]
  })
  return { title, version, entries }
}
