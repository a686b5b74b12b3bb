/** A type, reduced to what its users can rely on. */
export type Shape = Named | Union | Fields | Callable

/** A primitive, a literal, a type parameter (`$Row`), or a library's type, which is not looked into. */
export interface Named {
  kind: 'named'
  name: string
  args: Shape[]
  /** Of a number's value, or of a text's or a list's length. */
  limits?: Limits
}

export interface Limits {
  least?: number
  most?: number
}

export interface Union {
  kind: 'union'
  members: Shape[]
  /** Its name in the source, if it has one. Only the record's layout uses it. */
  label?: string
}

export interface Fields {
  kind: 'fields'
  fields: Field[]
  label?: string
}

export interface Callable {
  kind: 'callable'
  /** The type parameters, each with its constraint. */
  bounds: Field[]
  parameters: Field[]
  returns: Shape
}

export interface Field {
  name: string
  optional: boolean
  shape: Shape
}

/** One thing that remotes depend on, such as an entry point of a package. */
export interface Section {
  /** Where the host provides it: the version that remotes' ranges are checked against. */
  version?: string
  /** By name. A type's name starts with `type `. */
  entries: Map<string, Shape>
}

export type Surface = Map<string, Section>

/** The section that has each endpoint as a function. */
export const CALLS = 'requests and replies'

export function named(name: string, ...args: Shape[]): Named {
  return { kind: 'named', name, args }
}

export function literal(value: unknown): Named {
  return named(JSON.stringify(value))
}

/** Flat, sorted and without repeats, so that equal unions look equal. */
export function union(alternatives: readonly Shape[]): Shape {
  const byText = new Map(alternatives.flatMap(membersOf).map((each) => [fingerprint(each), each]))
  if (byText.has('true') && byText.has('false')) {
    byText.delete('true')
    byText.delete('false')
    byText.set('boolean', named('boolean'))
  }
  const isAbsence = (text: string): number => Number(text === 'null' || text === 'undefined')
  const members = [...byText]
    .toSorted(([a], [b]) => isAbsence(a) - isAbsence(b) || (a < b ? -1 : 1))
    .map(([, member]) => member)
  return members.length > 1 ? { kind: 'union', members } : (members[0] ?? named('never'))
}

export function membersOf(shape: Shape): Shape[] {
  return shape.kind === 'union' ? shape.members : [shape]
}

/** Equal for shapes that differ at most in the order of fields and the names of parameters. */
export function fingerprint(shape: Shape): string {
  const ofField = ({ optional, shape }: Field): string =>
    `${optional ? '?' : ''}:${fingerprint(shape)}`
  switch (shape.kind) {
    case 'named': {
      const args = shape.args.length > 0 ? `<${shape.args.map(fingerprint).join()}>` : ''
      return `${shape.name.startsWith('$') ? '$' : shape.name}${args}${limitsText(shape.limits)}`
    }
    case 'union':
      return `(${shape.members.map(fingerprint).join('|')})`
    case 'fields':
      return `{${shape.fields
        .map((field) => field.name + ofField(field))
        .toSorted()
        .join()}}`
    case 'callable':
      return `<${shape.bounds.map(ofField).join()}>(${shape.parameters.map(ofField).join()})=>${fingerprint(shape.returns)}`
  }
}

export function limitsText({ least, most }: Limits = {}): string {
  return least === undefined && most === undefined ? '' : `[${least ?? ''}..${most ?? ''}]`
}

/** The shapes directly inside one, with the names of those that are fields. */
export function partsOf(shape: Shape): [part: Shape, name: string][] {
  switch (shape.kind) {
    case 'named':
      return shape.args.map((arg) => [arg, ''])
    case 'union':
      return shape.members.map((member) => [member, ''])
    case 'fields':
      return shape.fields.map((field) => [field.shape, field.name])
    case 'callable':
      return [
        ...[...shape.bounds, ...shape.parameters].map(({ shape }): [Shape, string] => [shape, '']),
        [shape.returns, ''],
      ]
  }
}
