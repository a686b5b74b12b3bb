import { printLine } from './print.ts'
import {
  type Callable,
  type Field,
  fingerprint,
  limitsText,
  membersOf,
  type Named,
  named,
  type Shape,
} from './shape.ts'

export interface Flow {
  /** Whether Berth gives such values to remotes, or takes them from remotes. */
  direction: 'gives' | 'takes'
  /** Whether remotes only hand back such a value, having got it from Berth. */
  isHandedBack: (before: Shape, after: Shape) => boolean
}

/** The library types whose first argument flows the other way. */
const CONSUMERS = ['ComponentType', 'Dispatch', 'FC', 'FunctionComponent', 'Schema']
const ANYTHING = ['any', 'unknown', 'void']
const WIDER: Partial<Record<string, string>> = { Array: 'ReadonlyArray', integer: 'number' }
/** All that `ReactNode` covers of what the record can hold. */
const REACT_NODES = ['string', 'number', 'boolean', 'null', 'undefined', 'Element', 'ReactElement']

/** The ways in which code written for `before` could fail with `after`, as sentences about `path`. */
export function breaks(before: Shape, after: Shape, flow: Flow, path: string): string[] {
  if (fingerprint(before) === fingerprint(after)) return []
  const [olds, news] = [alternativesOf(before), alternativesOf(after)]
  if (flow.direction === 'gives' && olds.some(isAnything)) return []

  const successors = new Set<Shape>()
  const lost = olds.flatMap((old) => {
    const [closest] = news
      .filter((each) => isSameKind(old, each, flow))
      .map((each) => ({ each, problems: breaksWithin(old, each, flow, path) }))
      .toSorted((a, b) => a.problems.length - b.problems.length)
    if (closest) {
      successors.add(closest.each)
      return closest.problems
    }
    if (news.some((each) => covers(each, old))) return []
    // Code that compares with a literal needs it; no code needs to be given a null.
    if (flow.direction === 'gives' && old.kind === 'named' && !primitiveOf(old)) return []
    return [`${path} ${flow.direction === 'takes' ? 'no longer takes' : 'has lost'} ${brief(old)}.`]
  })
  const surprises =
    flow.direction === 'takes'
      ? []
      : news.filter((each) => !successors.has(each) && !isExpected(each, olds))
  return [...new Set([...lost, ...surprises.map((each) => `${path} may now be ${brief(each)}.`)])]
}

/** A choice may grow, such as by a new status, so whoever reads one must expect others of its kind. */
function isExpected(added: Shape, olds: readonly Shape[]): boolean {
  if (olds.some((old) => covers(old, added))) return true
  if (added.kind === 'fields') return olds.filter(({ kind }) => kind === 'fields').length > 1
  if (added.kind === 'callable') return olds.some(({ kind }) => kind === 'callable')
  const primitive = primitiveOf(added)
  return primitive !== undefined && olds.some((old) => primitiveOf(old) === primitive)
}

function breaksWithin(before: Shape, after: Shape, flow: Flow, path: string): string[] {
  if (before.kind === 'named' && after.kind === 'named')
    return breaksOfNamed(before, after, flow, path)
  if (before.kind === 'callable' && after.kind === 'callable')
    return breaksOfCall(before, after, flow, path)
  if (before.kind !== 'fields' || after.kind !== 'fields') return []
  if (flow.direction === 'takes' && flow.isHandedBack(before, after)) return []
  const names = new Set([...before.fields, ...after.fields].map(({ name }) => name))
  return [...names].flatMap((name) => {
    const [old, now] = [before, after].map(({ fields }) =>
      fields.find((each) => each.name === name),
    )
    return breaksOfField(old, now, flow, `${path}.${name}`)
  })
}

function breaksOfNamed(before: Named, after: Named, flow: Flow, path: string): string[] {
  const { least: oldLeast = -Infinity, most: oldMost = Infinity } = before.limits ?? {}
  const { least = -Infinity, most = Infinity } = after.limits ?? {}
  const tightened = least > oldLeast || most < oldMost
  const inside = before.args.flatMap((arg, index) =>
    breaks(
      arg,
      after.args[index] ?? named('never'),
      index === 0 && CONSUMERS.includes(before.name) ? opposite(flow) : flow,
      before.name.endsWith('Array') ? `${path}[]` : path,
    ),
  )
  if (!tightened) return inside
  const was = limitsText(before.limits) || 'unlimited'
  return [`${path} is limited to ${limitsText(after.limits)}, and was ${was}.`, ...inside]
}

function breaksOfCall(before: Callable, after: Callable, flow: Flow, path: string): string[] {
  const inward = opposite(flow)
  const positions = Math.max(before.parameters.length, after.parameters.length)
  const parameters = Array.from({ length: positions }, (_, index) => {
    const [old, now] = [before.parameters[index], after.parameters[index]]
    return breaksOfField(old, now, inward, `${path}(${(now ?? old)?.name})`)
  })
  const bounds = before.bounds.map(({ name, shape }, index) =>
    breaks(shape, after.bounds[index]?.shape ?? shape, inward, `${path}<${name.slice(1)}>`),
  )
  return [
    ...bounds.flat(),
    ...parameters.flat(),
    ...breaks(before.returns, after.returns, flow, `${path}()`),
  ]
}

function breaksOfField(
  before: Field | undefined,
  after: Field | undefined,
  flow: Flow,
  path: string,
): string[] {
  if (!after) return [`${path} is gone.`]
  const isDemanded = flow.direction === 'takes' && !after.optional && (before?.optional ?? true)
  const isWithheld = flow.direction === 'gives' && after.optional && before?.optional === false
  return [
    ...(isDemanded ? [`${path} is now required.`] : []),
    ...(isWithheld ? [`${path} may now be missing.`] : []),
    ...(before ? breaks(before.shape, after.shape, flow, path) : []),
  ]
}

function alternativesOf(shape: Shape): Shape[] {
  return membersOf(shape).flatMap((member): Shape[] => {
    if (member.kind !== 'named') return [member]
    if (member.name === 'never') return []
    return member.name === 'boolean' ? [named('true'), named('false')] : [member]
  })
}

function isSameKind(before: Shape, after: Shape, flow: Flow): boolean {
  if (before.kind !== 'named' || after.kind !== 'named') return before.kind === after.kind
  const [narrow, wide] =
    flow.direction === 'takes' ? [before.name, after.name] : [after.name, before.name]
  return (
    narrow === wide || WIDER[narrow] === wide || (narrow.startsWith('$') && wide.startsWith('$'))
  )
}

function covers(wide: Shape, narrow: Shape): boolean {
  if (isAnything(wide)) return true
  if (wide.kind !== 'named' || narrow.kind !== 'named') return false
  const kind = primitiveOf(narrow)
  return wide.name === 'ReactNode' ? REACT_NODES.includes(kind ?? narrow.name) : wide.name === kind
}

function isAnything(shape: Shape): boolean {
  return shape.kind === 'named' && ANYTHING.includes(shape.name)
}

/** Of a literal. */
function primitiveOf(shape: Shape): string | undefined {
  if (shape.kind !== 'named') return undefined
  if (shape.name.startsWith('"')) return 'string'
  if (/^-?\d/.test(shape.name)) return 'number'
  return shape.name === 'true' || shape.name === 'false' ? 'boolean' : undefined
}

function opposite(flow: Flow): Flow {
  return { ...flow, direction: flow.direction === 'gives' ? 'takes' : 'gives' }
}

function brief(shape: Shape): string {
  const text = printLine(shape)
  return text.length > 80 ? `${text.slice(0, 79)}…` : text
}
