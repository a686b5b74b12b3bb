/** An nwfilter's rules, called entries here because one of the panel's rules makes many. */

import { type Element, element, find, findAll, valueAt } from '../xml.ts'

/** Spelled as libvirt prints it, so that one which is read back equals the one that was written. */
export interface Entry {
  action: string
  /** As the guest sees it: `in`, `out` or `inout`. */
  direction: string
  /** The lowest comes first. Entries of one priority are in no order. */
  priority: number
  /** The element that says what it matches, such as `tcp`. Null matches every frame. */
  protocol: string | null
  match: Record<string, string>
}

export function filterElement(name: string, uuid: string | null, entries: Entry[]): Element {
  const rules = entries.map(({ protocol, match, ...rule }) =>
    element('rule', rule, protocol !== null && element(protocol, match)),
  )
  return element(
    'filter',
    { name, chain: 'root' },
    uuid !== null && element('uuid', {}, uuid),
    ...rules,
  )
}

function entryOf(rule: Element): Entry {
  const test = find(rule, '*')
  const attributes = Object.entries(test?.attributes ?? {})
  return {
    action: valueAt(rule, '@action') ?? '',
    direction: valueAt(rule, '@direction') ?? '',
    priority: Number(valueAt(rule, '@priority')),
    protocol: test?.name ?? null,
    match: Object.fromEntries(attributes.map(([name, value]) => [name, value ?? ''])),
  }
}

export function entriesIn(filter: Element): Entry[] {
  return findAll(filter, 'rule').map(entryOf)
}
