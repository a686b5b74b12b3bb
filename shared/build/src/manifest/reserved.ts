import type { RemoteDeclaration, RouteDeclaration } from '@berth/sdk/declaration'

/** The host's own container, and the translation namespaces that it serves. */
const HOST_NAMES = ['host', 'messages', 'shell', 'ui']

/** An environment is an object keyed by name, and its parser drops these keys. */
const OBJECT_NAMES = ['constructor', 'prototype']

/** The host or the API answers every path that starts with one of these segments. */
const RESERVED_SEGMENTS = [
  'api',
  'assets',
  'auth',
  'authenticate',
  'branding',
  'docs',
  'healthz',
  'locales',
  'readyz',
  'remotes',
]

/**
 * What a remote claims that belongs to Berth, as sentences. It is no part of the manifest's
 * schema, so that a stored remote stays readable when Berth reserves something new.
 */
export function reservedBy({ name, routes }: Pick<RemoteDeclaration, 'name' | 'routes'>): string[] {
  const owner = HOST_NAMES.includes(name) ? 'the host' : OBJECT_NAMES.includes(name) && 'JavaScript'
  const names = owner
    ? [`The name "${name}" belongs to ${owner}. Give the remote another name.`]
    : []
  const paths = pathsOf(routes, '').flatMap((path) =>
    firstSegments(path)
      .filter((segment) => RESERVED_SEGMENTS.includes(segment))
      .map(
        (segment) =>
          `The path ${path} is under /${segment}, which belongs to Berth. Choose another path.`,
      ),
  )
  return [...names, ...new Set(paths)]
}

function pathsOf(routes: readonly RouteDeclaration[], parent: string): string[] {
  return routes.flatMap(({ path = '', children = [] }) => {
    const whole = `/${(path.startsWith('/') ? path : `${parent}/${path}`).split('/').filter(Boolean).join('/')}`
    return [whole, ...pathsOf(children, whole)]
  })
}

/** The segments that can come first: the router ignores case, and may skip an optional one. */
function firstSegments(path: string): string[] {
  const segments = path.toLowerCase().split('/').slice(1)
  const required = segments.findIndex((segment) => !segment.endsWith('?'))
  return segments
    .slice(0, required < 0 ? undefined : required + 1)
    .map((segment) => segment.replace(/\?$/, ''))
}
