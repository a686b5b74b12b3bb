import { SaxesParser } from 'saxes'
import { withCommas } from '../../../http/wording.ts'
import { entitiesIn } from './doctype.ts'
import { type Element, excerpt, lineBreaksIn, SVG, SvgProblem, XLINK } from './tree.ts'

export const DEEPEST_NESTING = 64
const MOST_ELEMENTS = 20_000
const MOST_ENTITY_CHARACTERS = 1024 * 1024
const XMLNS = 'http://www.w3.org/2000/xmlns/'

/** Strict XML, except that the two namespaces which markup copied from a web page lacks are implied. */
export function parseSvg(markup: string): Element {
  // The text is decoded already, so the declaration has nothing to say.
  const source = markup
    .replace(/\r\n?/g, '\n')
    .trimEnd()
    .replace(/^\s*(<\?xml\s[^>]*\?>)?/, (start) => '\n'.repeat(lineBreaksIn(start)))
  const parser = new SaxesParser({ xmlns: true, additionalNamespaces: { '': SVG, xlink: XLINK } })
  const lineAt = lineCounter(source)
  const open: Element[] = []
  const attributeLines = new Map<string, number>()
  let root: Element | undefined
  let elements = 0
  let tagLine = 1
  let nextAttributeAt = 0

  parser.on('error', ({ message }) => {
    const cause = excerpt(message.replace(/^\d+:\d+: |\.$/g, ''))
    throw new SvgProblem(parser.line, `This is not well-formed XML (${cause}).`)
  })
  parser.on('doctype', (doctype) => {
    defineEntities(parser, entitiesIn(doctype, parser.line - lineBreaksIn(doctype)))
  })
  parser.on('processinginstruction', ({ target, body }) => {
    if (target.toLowerCase() !== 'xml-stylesheet') return
    const line = parser.line - lineBreaksIn(body)
    throw new SvgProblem(line, '<?xml-stylesheet?> loads a style sheet from outside the file.')
  })
  parser.on('opentagstart', () => {
    nextAttributeAt = parser.position
    tagLine = lineAt(source.lastIndexOf('<', parser.position - 1))
    elements += 1
    if (elements > MOST_ELEMENTS) {
      throw new SvgProblem(tagLine, `There are more than ${withCommas(MOST_ELEMENTS)} elements.`)
    }
    if (open.length === DEEPEST_NESTING) {
      throw new SvgProblem(tagLine, `Elements are nested more than ${DEEPEST_NESTING} deep.`)
    }
  })
  parser.on('attribute', ({ name }) => {
    attributeLines.set(name, lineAt(source.indexOf(name, nextAttributeAt)))
    nextAttributeAt = parser.position
  })
  parser.on('opentag', ({ name, local, uri, attributes: all }) => {
    const attributes = Object.values(all)
      .filter((attribute) => attribute.uri !== XMLNS)
      .map((attribute) => ({ ...attribute, line: attributeLines.get(attribute.name) ?? tagLine }))
    const lines = { line: tagLine, contentLine: parser.line }
    const element = { name, local, uri, attributes, children: [], ...lines }
    open.at(-1)?.children.push(element)
    open.push(element)
    root ??= element
  })
  parser.on('closetag', () => open.pop())
  parser.on('text', (text) => open.at(-1)?.children.push(text))
  parser.on('cdata', (text) => open.at(-1)?.children.push(text))
  parser.write(source).close()

  if (root?.local === 'svg' && root.uri === SVG) return root
  throw new SvgProblem(
    root?.line ?? 1,
    `The outermost element must be <svg>, in the namespace ${SVG}.`,
  )
}

/** Counts what they expand to: a long entity that is used often is a bomb too. */
function defineEntities(
  parser: Pick<SaxesParser, 'ENTITIES' | 'line'>,
  entities: Map<string, string>,
): void {
  let expanded = 0
  for (const [name, value] of entities) {
    Object.defineProperty(parser.ENTITIES, name, {
      get(): string {
        expanded += value.length
        if (expanded <= MOST_ENTITY_CHARACTERS) return value
        throw new SvgProblem(
          parser.line,
          `The entity ${excerpt(name)} expands the file past 1 MiB.`,
        )
      },
    })
  }
}

/** For offsets that only rise. */
function lineCounter(source: string): (offset: number) => number {
  let [line, counted] = [1, 0]
  return (offset) => {
    line += lineBreaksIn(source.slice(counted, offset))
    counted = offset
    return line
  }
}
