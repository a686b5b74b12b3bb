import { type Field, named, type Shape, union } from './shape.ts'

const TOKEN = /"(?:[^"\\]|\\.)*"|\[[^\]]*\]|=>|[#$-]?[\w.]+|\S/g

/** Reads what `print.ts` writes. `lookUp` gives the shape that a `#Name` stands for. */
export function parseShape(text: string, lookUp: (name: string) => Shape): Shape {
  const tokens = text.match(TOKEN) ?? []
  let position = 0

  const next = (): string => tokens[position++] ?? fail('more')
  const takes = (token: string): boolean => tokens[position] === token && ++position > 0
  const expect = (token: string): unknown => takes(token) || fail(token)

  function fail(expected: string): never {
    throw new Error(`Expected ${expected}, but found ${tokens[position] ?? 'the end'}.`)
  }

  function list<T>(item: () => T, closer: string): T[] {
    const items: T[] = []
    while (!takes(closer)) {
      if (items.length > 0) expect(',')
      if (tokens[position] !== closer) items.push(item())
    }
    return items
  }

  function field(): Field {
    const key = next()
    const optional = takes('?')
    expect(':')
    return {
      name: key.startsWith('"') ? (JSON.parse(key) as string) : key,
      optional,
      shape: alternatives(),
    }
  }

  function alternatives(): Shape {
    const members = [single()]
    while (takes('|')) members.push(single())
    return union(members)
  }

  function single(): Shape {
    if (takes('{')) return { kind: 'fields', fields: list(field, '}') }
    const bounds = takes('<') ? list(field, '>') : []
    if (!takes('(')) return name()
    const isCall = tokens[position] === ')' || [':', '?'].includes(tokens[position + 1] ?? '')
    if (!isCall) {
      const grouped = alternatives()
      expect(')')
      return grouped
    }
    const parameters = list(field, ')')
    expect('=>')
    return { kind: 'callable', bounds, parameters, returns: single() }
  }

  function name(): Shape {
    if (!/^["#$\w-]/.test(tokens[position] ?? '')) fail('a type')
    const word = next()
    if (word.startsWith('#')) return lookUp(word.slice(1))
    const shape = named(word, ...(takes('<') ? list(alternatives, '>') : []))
    if (!tokens[position]?.startsWith('[')) return shape
    const [least, most] = next()
      .slice(1, -1)
      .split('..')
      .map((end) => (end === '' ? undefined : Number(end)))
    return { ...shape, limits: { least, most } }
  }

  const shape = alternatives()
  if (position < tokens.length) fail('the end')
  return shape
}
