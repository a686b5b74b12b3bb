/**
 * How a remote is cut into files. Over HTTP/1.1 a browser fetches six at a time, so a page gets
 * few: the entry, the kit's forms, and one for each of its two outermost routes.
 */

import type { RouteDeclaration } from '@berth/sdk/declaration'
import type { Configuration } from '@rspack/core'

/** A module that this share of the chunks uses travels in the entry. */
const COMMON_SHARE = 0.4
const OWN_CHUNK_DEPTH = 2
/** The library, and those of the kit's files that nobody can use without it. */
const FORM_CODE =
  /[\\/]react-hook-form[\\/]|[\\/]ui[\\/]src[\\/]form[\\/][\w-]*(form|fields?)\.tsx?$/

/** The name of each page's or layout's chunk. Deeper routes share their ancestor's. */
export function chunksOf(routes: readonly RouteDeclaration[]): Map<string, string> {
  const chunks = new Map<string, string>()
  function visit({ module, children = [] }: RouteDeclaration, above: string[]): void {
    const chain = module === undefined ? above : [...above, module]
    const owner = chain.slice(0, OWN_CHUNK_DEPTH).at(-1)
    if (module !== undefined && !chunks.has(module)) chunks.set(module, `pages/${owner}`)
    for (const child of children) visit(child, chain)
  }
  for (const route of routes) visit(route, [])
  return chunks
}

type Splitting = NonNullable<Configuration['optimization']>['splitChunks']

/** Any other module is repeated in each chunk that needs it. */
export function splitting(entry: string, chunks: ReadonlyMap<string, string>): Splitting {
  const ofPages = { chunks: /^pages\//, type: /^javascript/, minSize: 0 }
  const common = Math.max(2, Math.ceil(new Set(chunks.values()).size * COMMON_SHARE))
  return {
    cacheGroups: {
      default: false,
      defaultVendors: false,
      forms: {
        ...ofPages,
        name: 'forms',
        chunks: 'async',
        test: FORM_CODE,
        minChunks: 2,
        priority: 1,
      },
      common: { ...ofPages, name: entry, minChunks: common },
    },
  }
}
