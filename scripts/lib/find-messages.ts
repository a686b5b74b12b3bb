import { parseAst } from 'vitest/node'

/** A node of a syntax tree, with the fields that are read here. */
interface Node {
  type: string
  start: number
  end: number
  name?: string
  value?: unknown
  operator?: string
  quasis?: { value: { cooked: string } }[]
  expressions?: Node[]
  arguments?: Node[]
  callee?: Node
  tag?: Node
  key?: Node
  id?: Node
  init?: Node | null
  left?: Node
  right?: Node
  consequent?: Node
  alternate?: Node
}

/** Stands for a value until the placeholders are numbered. */
const VALUE = '\0'
const TWO_WORDS = /[a-z]{2}[,.:]? [\w\0“"(/]|[\w\0”")] [a-z]{2}/
/** Calls whose text is for a log, a programmer or the database. */
const NOT_FOR_USERS =
  /(^(Error|StartupError|v\.description)|\blog\.\w+|\.(select|selectFrom|returning|\w+Join|header|type))$/
const SQL_OPERATOR = /^(is not|not in|is (not )?distinct from)$/

export interface Found {
  /** The texts that need a translation, with `{0}` and so on for what varies. */
  messages: Set<string>
  /** Every other text. One word may be translated too, for a message that takes it in. */
  others: Set<string>
}

/** A message is a string or template of two words or more, unless it goes where no user reads. */
export function findMessages(source: string): Found {
  const program: Node = parseAst(source, { lang: 'ts' })
  const choices = new Map<string | undefined, Node>()
  const inlined = new Set<Node>()
  const texts = new Map<Node, string[]>()
  const calleeOf = ({ callee }: Node): string =>
    callee ? source.slice(callee.start, callee.end) : ''

  /** Every wording of an expression: a condition between texts gives one for each. */
  function wordings(node: Node | null | undefined): string[] {
    if (!node) return [VALUE]
    const { quasis, expressions = [], arguments: [first, second, third] = [] } = node
    if (node.type === 'Literal') return [typeof node.value === 'string' ? node.value : VALUE]
    if (node.type === 'ConditionalExpression')
      return [node.consequent, node.alternate].flatMap(part)
    if (node.operator === '??') return [node.left, node.right].flatMap(part)
    if (node.operator === '+') return joined([part(node.left), part(node.right)], node)
    if (quasis) {
      const pieces = quasis.flatMap(({ value }, index) => [
        [value.cooked],
        index < expressions.length ? part(expressions[index]) : [''],
      ])
      return joined(pieces, node)
    }
    if (calleeOf(node) === 'counted') {
      const one = part(second)
      const many = third ? part(third) : one.map((noun) => `${noun}s`)
      return [...one, ...many].map((noun) => `${VALUE} ${noun}`)
    }
    if (calleeOf(node) === 'notFound') return part(first).map(noSuch)
    if (calleeOf(node) === 'found') return part(second).map(noSuch)
    return [VALUE]
  }

  function part(node: Node | null | undefined): string[] {
    const meant = (node?.type === 'Identifier' && choices.get(node.name)) || node
    if (meant) inlined.add(meant)
    return wordings(meant)
  }

  visit(program, ({ id, init }) => {
    const isChoice = init?.type === 'ConditionalExpression'
    if (isChoice && wordings(init).every((text) => text !== VALUE)) choices.set(id?.name, init)
    return true
  })
  inlined.clear()
  visit(program, (node, parent) => {
    if (NOT_FOR_USERS.test(calleeOf(node))) return false
    // A script for a node is no message, but may hold the ones that it fails with.
    if (node.type === 'TaggedTemplateExpression') return node.tag?.name === 'sh'
    if (parent?.type === 'TaggedTemplateExpression') return true
    // A task's title heads the node's own log.
    if (node.key?.name === 'title' && hasKey(parent, 'subject')) return false
    // An endpoint's summary is for the API reference, and the kit names a job's steps.
    if (node.key?.name === 'summary' && hasKey(parent, 'path')) return false
    if (node.key?.name === 'label' && hasKey(parent, 'name')) return false
    if (node.type !== 'ConditionalExpression' && node.operator !== '??') {
      texts.set(node, wordings(node))
    }
    return true
  })

  const found: Found = { messages: new Set(), others: new Set() }
  for (const text of [...texts].flatMap(([node, all]) => (inlined.has(node) ? [] : all))) {
    const isMessage = TWO_WORDS.test(text) && !SQL_OPERATOR.test(text)
    found[isMessage ? 'messages' : 'others'].add(numbered(text))
  }
  return found
}

function noSuch(thing: string): string {
  return `There is no such ${thing}.`
}

function joined(pieces: string[][], { operator }: Node): string[] {
  const all = pieces.reduce((heads, tails) => heads.flatMap((a) => tails.map((b) => a + b)), [''])
  // A sum of numbers is one value.
  return operator ? all.map((text) => text.replace(/^\0+$/, VALUE)) : all
}

function numbered(text: string): string {
  return text.split(VALUE).reduce((head, tail, index) => `${head}{${index - 1}}${tail}`)
}

function hasKey(object: Node | undefined, name: string): boolean {
  return childrenOf(object).some(({ key }) => key?.name === name)
}

function visit(node: Node, enter: (node: Node, parent?: Node) => boolean, parent?: Node): void {
  if (!enter(node, parent)) return
  for (const child of childrenOf(node)) visit(child, enter, node)
}

function childrenOf(node: Node | undefined): Node[] {
  return Object.values(node ?? {})
    .flat()
    .filter(
      (child): child is Node => typeof child === 'object' && child !== null && 'type' in child,
    )
}
