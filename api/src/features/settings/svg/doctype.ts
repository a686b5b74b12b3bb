import { excerpt, lineBreaksIn, SvgProblem } from './tree.ts'

const STANDARD_HEAD =
  /^\s*[\w:]+(\s+PUBLIC\s+["']-\/\/W3C\/\/DTD SVG [\w. ]+\/\/EN["']\s+["']https?:\/\/www\.w3\.org\/[^"']+["'])?\s*(\[|$)/
const DECLARATION = /\s+|\]|<!--.*?-->|<!ENTITY\s+([\w.:-]+)\s+(?:"([^"]*)"|'([^']*)')\s*>|(.+)/gs

/**
 * The entities that a DOCTYPE declares. Illustrator keeps namespaces and styles in them, so plain
 * text is allowed, and nothing else that a DTD can do.
 */
export function entitiesIn(doctype: string, firstLine: number): Map<string, string> {
  const head = STANDARD_HEAD.exec(doctype)?.[0]
  if (head === undefined) {
    throw new SvgProblem(firstLine, 'The DOCTYPE refers to a DTD other than that of SVG.')
  }
  const entities = new Map<string, string>()
  for (const match of doctype.slice(head.length).matchAll(DECLARATION)) {
    const [, name, doubleQuoted, singleQuoted, other] = match
    const value = doubleQuoted ?? singleQuoted ?? ''
    const reason = other ? refusalOf(other) : refusalOfEntity(name, value)
    if (reason) {
      throw new SvgProblem(
        firstLine + lineBreaksIn(doctype.slice(0, head.length + match.index)),
        reason,
      )
    }
    if (name && !entities.has(name)) entities.set(name, value)
  }
  return entities
}

function refusalOfEntity(name: string | undefined, value: string): string | undefined {
  if (!name || !/[<&]/.test(value)) return undefined
  return `The entity ${excerpt(name)} holds markup or other entities. Only plain text is allowed.`
}

function refusalOf(declaration: string): string {
  const name = /^<!ENTITY\s+(?:%\s+)?(\S+)\s+(SYSTEM|PUBLIC)/.exec(declaration)?.[1]
  if (name) return `The entity ${excerpt(name)} refers to something outside the file.`
  return `The DOCTYPE may declare only plain entities, not “${excerpt(declaration)}”.`
}
