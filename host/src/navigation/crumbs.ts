import type { EntitySource, RemoteDeclaration } from '@berth/sdk/declaration'
import { matchPath, type Params } from 'react-router'

const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i
const SHORT_UUID = /^[0-9a-f]{8}$/i
const POSITIVE_INTEGER = /^[1-9]\d*$/

export type Translate = (key: string, values?: Record<string, string | number>) => string

export interface Crumb {
  path: string
  /** Shown until, or unless, the entity's name loads. */
  label: string
  entity?: { source: EntitySource; params: Params }
}

export interface Whereabouts {
  pathname: string
  /** The open page's parameters. They tell an id from a word, as in `/admin/nodes/new`. */
  params: Params
}

/** One crumb for each segment of the path. */
export function crumbsFor(
  { pathname, params }: Whereabouts,
  remotes: readonly RemoteDeclaration[],
  t: Translate,
): Crumb[] {
  const segments = pathname.split('/').filter(Boolean)
  const paths = segments.map((_, index) => `/${segments.slice(0, index + 1).join('/')}`)
  return (paths.length > 0 ? paths : ['/']).map((path) => crumbAt(path, params, remotes, t))
}

export function crumbAt(
  path: string,
  pageParams: Params,
  remotes: readonly RemoteDeclaration[],
  t: Translate,
): Crumb {
  const segment = path.slice(path.lastIndexOf('/') + 1)
  const uuidLabel = UUID.test(segment) ? t('shell:serverCrumb', { id: segment.slice(0, 8) }) : null
  for (const { name, crumbs } of remotes) {
    for (const { path: pattern, label, entity: source } of crumbs) {
      const params = matchPath(pattern, path)?.params
      if (!params || !Object.keys(params).every((key) => key in pageParams)) continue
      const entity = source && Object.entries(params).every(isId) ? { source, params } : undefined
      const serverLabel = params.server === segment ? uuidLabel : null
      return { path, label: serverLabel ?? t(`${name}.nav:${label}`), entity }
    }
  }
  if (pageParams.remote === segment) return { path, label: segment }
  return { path, label: uuidLabel ?? titleOf(segment) }
}

function isId([name, value = '']: [string, string | undefined]): boolean {
  if (name === 'server') return UUID.test(value) || SHORT_UUID.test(value)
  return (name === 'iso' ? UUID : POSITIVE_INTEGER).test(value)
}

function titleOf(segment: string): string {
  return segment.replaceAll('-', ' ').replace(/(^| )./g, (start) => start.toUpperCase())
}
