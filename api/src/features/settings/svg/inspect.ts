import { refusalOfAddress, refusalOfCss } from './references.ts'
import {
  type Attribute,
  type Element,
  elementsIn,
  excerpt,
  isLink,
  lineBreaksIn,
  SVG,
  SvgProblem,
  textIn,
  valueOf,
  XHTML,
  XML,
} from './tree.ts'

const SCRIPTS = /^(script|handler|listener)$/i
const EMBEDDERS = /^(iframe|embed|object|audio|video)$/i
/** Letters alone: Inkscape's path effects have an `only_selected`. */
const EVENT_HANDLER = /^on[a-z]+$/i
const FREE_TEXT = /^(id|class|(data|aria)-.*)$/

/** Throws at the first script, event handler or outside reference, be it in editor's data. */
export function inspect(element: Element): void {
  const tag = excerpt(element.name)
  const reason = refusalOfElement(element)
  if (reason) throw new SvgProblem(element.line, `<${tag}> ${reason}.`)

  for (const attribute of element.attributes) {
    const refusal = refusalOfAttribute(attribute, element)
    if (!refusal) continue
    throw new SvgProblem(
      attribute.line,
      `The attribute ${excerpt(attribute.name)} of <${tag}> ${refusal}.`,
    )
  }

  const css = element.local.toLowerCase() === 'style' ? textIn(element) : ''
  const fault = refusalOfCss(css)
  if (fault) {
    const line = element.contentLine + lineBreaksIn(css.slice(0, fault.offset))
    throw new SvgProblem(line, `<${tag}> ${fault.reason}.`)
  }

  for (const child of elementsIn(element)) inspect(child)
}

/** Illustrator's pointer to its editing data, which browsers skip. */
export function isIllustratorStub(element: Element): boolean {
  const extension = valueOf(element, 'requiredExtensions') ?? ''
  return element.local === 'foreignObject' && extension.startsWith('http://ns.adobe.com/')
}

/** How Figma draws angular gradients and background blur: an empty box with a style. */
function isStyledBox(element: Element): boolean {
  return (
    element.uri === XHTML &&
    element.local === 'div' &&
    element.attributes.every(({ name }) => name === 'style') &&
    elementsIn(element).length === 0 &&
    textIn(element).trim() === ''
  )
}

function refusalOfElement(element: Element): string | undefined {
  const { local, uri } = element
  if (SCRIPTS.test(local)) return 'is a script'
  if (uri === XHTML && !isStyledBox(element)) return 'is HTML'
  if (uri === SVG && EMBEDDERS.test(local)) return 'embeds another document'
  if (local.toLowerCase() !== 'foreignobject' || isIllustratorStub(element)) return undefined
  const content = elementsIn(element)
  return content.length > 0 && content.every(isStyledBox) ? undefined : 'embeds another document'
}

function refusalOfAttribute(attribute: Attribute, element: Element): string | undefined {
  const { local, uri, value } = attribute
  if (EVENT_HANDLER.test(local)) return 'is an event handler'
  if (isLink(attribute) || (uri === '' && local === 'src') || (uri === XML && local === 'base')) {
    return refusalOfAddress(value)
  }
  // What is left of editors' data is never stored, and the addresses in it only name things.
  const isDrawn = uri === '' && (element.uri === SVG || element.uri === XHTML)
  if (!isDrawn || FREE_TEXT.test(local)) return undefined
  if (local.toLowerCase() !== 'attributename') return refusalOfCss(value)?.reason
  const target = value.trim().split(':').at(-1) ?? ''
  if (EVENT_HANDLER.test(target)) return 'sets an event handler'
  return /^(href|src|base)$/i.test(target) ? `changes a reference (${excerpt(value)})` : undefined
}
