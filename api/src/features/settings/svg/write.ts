import { isIllustratorStub } from './inspect.ts'
import { type Attribute, type Element, isLink, SVG, textIn, XHTML, XLINK, XML } from './tree.ts'

const PREFIXES = new Map([
  ['', ''],
  [XLINK, 'xlink:'],
  [XML, 'xml:'],
])
const REFERENCES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' }

/** The drawing alone, without editors' data, which is often most of a file and names its author's folders. */
export function writeSvg(root: Element): string {
  const markup = write(root, '', false)
  const declared = `<svg xmlns="${SVG}"`
  return markup.includes(' xlink:') ? markup.replace(declared, `$& xmlns:xlink="${XLINK}"`) : markup
}

function write(element: Element, parentUri: string, inText: boolean): string {
  const { local, uri } = element
  if ((uri !== SVG && uri !== XHTML) || local === 'metadata' || isIllustratorStub(element))
    return ''
  const keepsSpace = inText || local === 'text'
  // A style sheet is written as the one text that was inspected.
  const children = local === 'style' ? [textIn(element)] : element.children
  const content = children
    .map((child) => {
      if (typeof child !== 'string') return write(child, uri, keepsSpace)
      return keepsSpace || /\S/.test(child) ? escaped(child, /[&<>\r]/g) : ''
    })
    .join('')
  const namespace = uri === parentUri ? '' : ` xmlns="${uri}"`
  const start = `<${local}${namespace}${element.attributes.map(writeAttribute).join('')}`
  return content === '' ? `${start}/>` : `${start}>${content}</${local}>`
}

function writeAttribute(attribute: Attribute): string {
  const prefix = PREFIXES.get(attribute.uri)
  if (prefix === undefined) return ''
  return ` ${prefix}${attribute.local}="${escaped(compacted(attribute), /[&<"\t\n\r]/g)}"`
}

/** Editors wrap and indent the long values. */
function compacted(attribute: Attribute): string {
  const { local, value } = attribute
  if (isLink(attribute) && value.startsWith('data:')) return value.replace(/\s/g, '')
  return local === 'd' || local === 'points' ? value.replace(/[ \t\n\r]+/g, ' ') : value
}

function escaped(text: string, special: RegExp): string {
  return text.replace(special, (char) => REFERENCES[char] ?? `&#${char.charCodeAt(0)};`)
}
