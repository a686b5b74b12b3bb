/** Turns a page's `preload` declarations into requests. The API and the host must spell them alike. */

import { readList } from '@berth/contracts'
import type { Preload } from './declaration.ts'
import { type RequestParts, urlOf } from './urls.ts'

export interface PageAddress {
  params: Readonly<Record<string, string | undefined>>
  search: URLSearchParams
}

type Values = Readonly<Record<string, unknown>>

/** Resolves to the reply, or to nothing if there is none. */
type Read = (preload: Preload, request: RequestParts, url: string) => Promise<unknown>

/** Reads those that the address settles, then those that needed a field of their replies. */
export async function readPreloads(
  preloads: readonly Preload[],
  address: PageAddress,
  read: Read,
): Promise<void> {
  function readAll(some: readonly Preload[], fields: Values): Promise<unknown[]> {
    return Promise.all(
      some.map(async (preload) => {
        const request = requestOf(preload, address, fields)
        return request && read(preload, request, urlOf(preload.path, request))
      }),
    )
  }

  const replies = await readAll(preloads, {})
  const later = preloads.filter((preload) => !requestOf(preload, address, {}))
  await readAll(later, Object.fromEntries(replies.toReversed().flatMap(fieldsOf)))
}

/** Nothing while a value that it refers to is missing, or a condition is not met. */
function requestOf(
  { path, params, query = {}, list, when = {} }: Preload,
  address: PageAddress,
  fields: Values,
): RequestParts | undefined {
  const field = (name: string): unknown =>
    name.split('.').reduce<unknown>((item, key) => (item as Values | undefined)?.[key], fields)
  let isReady = Object.entries(when).every(([name, value]) => field(name) === value)

  function fill([name, template]: [string, unknown]): [string, string] {
    const [, sign, key = '', optional] = /^([:@])([\w.]+)(\?)?$/.exec(String(template)) ?? []
    const found = sign === '@' ? field(key) : (address.params[key] ?? address.search.get(key))
    // A missing value becomes empty, and a list is joined by commas.
    const value = [sign ? found : template].join()
    if (value === '' && !optional) isReady = false
    return [name, value]
  }

  const namesakes = (path.match(/:\w+/g) ?? []).map((name) => [name.slice(1), name] as const)
  const named = { ...Object.fromEntries(namesakes), ...params }
  const request = {
    params: Object.fromEntries(Object.entries(named).map(fill)),
    query: {
      ...(list && readList(address.search, list.filters, list.sort).query),
      ...Object.fromEntries(Object.entries(query).map(fill)),
    },
  }
  return isReady ? request : undefined
}

function fieldsOf(reply: unknown): [string, unknown][] {
  const data: unknown = (reply as { data?: unknown } | undefined)?.data
  const item: unknown = Array.isArray(data) ? data[0] : data
  return Object.entries(item ?? {})
}
