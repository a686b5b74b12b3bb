/** libvirt's documents as trees, so that text is escaped and what Berth does not know is kept. */

import type { Element } from 'xast'
import { fromXml } from 'xast-util-from-xml'
import { toXml } from 'xast-util-to-xml'

export type { Element }

/** Null and undefined leave an attribute out. */
type Attributes = Record<string, string | number | null | undefined>
type Content = Element | string | number | null | false

export function parseXml(text: string): Element {
  const root = fromXml(text).children.find((node) => node.type === 'element')
  if (!root) throw new Error('The document is empty.')
  return withoutCdata(root)
}

function withoutCdata(parent: Element): Element {
  parent.children = parent.children.map((child) => {
    if (child.type === 'element') return withoutCdata(child)
    return child.type === 'cdata' ? { type: 'text', value: child.value } : child
  })
  return parent
}

export function formatXml(root: Element): string {
  // XML allows this only at the end of a CDATA section, and `toXml` leaves it in text.
  return toXml(root, { closeEmptyElements: true, tightClose: true }).replaceAll(']]>', ']]&gt;')
}

export function element(name: string, attributes: Attributes = {}, ...content: Content[]): Element {
  const children = content
    .filter((item) => item !== null && item !== false)
    .map((item) =>
      typeof item === 'object' ? item : { type: 'text' as const, value: String(item) },
    )
  const made: Element = { type: 'element', name, attributes: {}, children }
  setAttributes(made, attributes)
  return made
}

/** By a path of names below it, such as `devices/disk`. A step of `*` takes any name. */
export function findAll(parent: Element | undefined, path: string): Element[] {
  const below = (found: Element[], name: string): Element[] =>
    found
      .flatMap(({ children }) => children.filter((child) => child.type === 'element'))
      .filter((child) => name === '*' || child.name === name)
  return path.split('/').reduce(below, parent ? [parent] : [])
}

export function find(parent: Element | undefined, path: string): Element | undefined {
  return findAll(parent, path)[0]
}

/** An element's text (`name`), or an attribute (`source/@file`, or `@type` for its own). */
export function valueAt(parent: Element | undefined, path: string): string | null {
  const [steps = '', attribute] = path.split(/\/?@/)
  const found = steps === '' ? parent : find(parent, steps)
  if (!found) return null
  if (attribute !== undefined) return found.attributes[attribute] ?? null
  return found.children.map((child) => (child.type === 'text' ? child.value : '')).join('')
}

export function setAttributes({ attributes }: Element, changes: Attributes): void {
  for (const [name, value] of Object.entries(changes)) {
    if (value === null || value === undefined) delete attributes[name]
    else attributes[name] = String(value)
  }
}

/** In the place of the first child of that name, or else at the end. */
export function put(parent: Element, child: Element): void {
  const former = find(parent, child.name)
  if (former) parent.children[parent.children.indexOf(former)] = child
  else parent.children.push(child)
}

/** The child of that name, which is added if there is none. */
export function ensure(parent: Element, name: string): Element {
  const child = find(parent, name) ?? element(name)
  put(parent, child)
  return child
}

/** That child, or all of that name. */
export function remove(parent: Element, which: Element | string): void {
  const doomed: unknown[] = typeof which === 'string' ? findAll(parent, which) : [which]
  parent.children = parent.children.filter((child) => !doomed.includes(child))
}
