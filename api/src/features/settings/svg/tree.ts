export const SVG = 'http://www.w3.org/2000/svg'
export const XLINK = 'http://www.w3.org/1999/xlink'
export const XHTML = 'http://www.w3.org/1999/xhtml'
export const XML = 'http://www.w3.org/XML/1998/namespace'

interface Named {
  /** As it is written, with any prefix. */
  name: string
  local: string
  /** Its namespace. */
  uri: string
  line: number
}

export interface Attribute extends Named {
  value: string
}

export interface Element extends Named {
  /** Without the namespace declarations. */
  attributes: Attribute[]
  children: (Element | string)[]
  /** Where the start tag ends. */
  contentLine: number
}

/** Why an SVG is refused, for the admin who sent it. */
export class SvgProblem extends Error {
  override readonly name = 'SvgProblem'

  constructor(line: number, reason: string) {
    super(`Line ${line}: ${reason}`)
  }
}

export function elementsIn({ children }: Element): Element[] {
  return children.filter((child) => typeof child !== 'string')
}

export function textIn({ children }: Element): string {
  return children.filter((child) => typeof child === 'string').join('')
}

export function valueOf({ attributes }: Element, local: string): string | undefined {
  return attributes.find((attribute) => attribute.local === local && attribute.uri === '')?.value
}

export function isLink({ local, uri }: Attribute): boolean {
  return local.toLowerCase() === 'href' && (uri === '' || uri === XLINK)
}

export function lineBreaksIn(text: string): number {
  return text.split('\n').length - 1
}

/** A piece of the file, short enough for a message. */
export function excerpt(text: string): string {
  return text
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/^(.{60}).+/u, '$1…')
}
