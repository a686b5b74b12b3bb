import { urlFor } from '@berth/contracts'

type UrlValues = NonNullable<Parameters<typeof urlFor>[1]>

/** Any endpoint's request, with its types forgotten. */
export interface RequestParts {
  params?: UrlValues
  query?: UrlValues
  body?: unknown
}

/**
 * One spelling for requests that mean the same, so that they share a cache entry. A null stays,
 * since an empty filter asks for rows without a value.
 */
export function urlOf(path: string, { params, query = {} }: RequestParts): string {
  const meaningful = Object.entries(query)
    .filter(([name, value]) => value !== '' && !(name === 'page' && Number(value) <= 1))
    .sort(([a], [b]) => (a < b ? -1 : 1))
  return urlFor(path, params, Object.fromEntries(meaningful))
}
