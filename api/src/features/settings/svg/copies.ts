import { unescape } from 'node:querystring'
import { withCommas } from '../../../http/wording.ts'
import { DEEPEST_NESTING } from './parse.ts'
import { type Element, elementsIn, isLink, SvgProblem, valueOf } from './tree.ts'

const MOST_DRAWN = 100_000

/** `<use>` copies elements, and copies of copies let a small file hang every visitor's browser. */
export function limitCopies(root: Element): void {
  const byId = new Map<string, Element>()
  const sizes = new Map<Element, number>()

  function index(element: Element): void {
    const id = valueOf(element, 'id')
    if (id !== undefined && !byId.has(id)) byId.set(id, element)
    for (const child of elementsIn(element)) index(child)
  }

  function sizeOf(element: Element, depth: number): number {
    const known = sizes.get(element)
    if (known !== undefined) return known
    if (depth > 2 * DEEPEST_NESTING) {
      throw new SvgProblem(element.line, '<use> copies itself, or is nested too deep.')
    }
    const links = element.local === 'use' ? element.attributes.filter(isLink) : []
    const copied = links.flatMap(({ value }) => byId.get(idIn(value)) ?? [])
    const parts = [...elementsIn(element), ...copied]
    const size = parts.reduce((sum, part) => sum + sizeOf(part, depth + 1), 1)
    if (size > MOST_DRAWN) {
      const most = withCommas(MOST_DRAWN)
      throw new SvgProblem(element.line, `<use> multiplies the drawing past ${most} elements.`)
    }
    sizes.set(element, size)
    return size
  }

  index(root)
  sizeOf(root, 0)
}

function idIn(fragment: string): string {
  return unescape(fragment.trim().slice(1))
}
