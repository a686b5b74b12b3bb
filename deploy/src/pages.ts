import type { RemoteDeclaration, Role, RouteDeclaration } from '@berth/sdk/declaration'

/** One path that a remote owns. */
export interface Page {
  remote: string
  /** Absolute, with `:parameters`. */
  path: string
  role: Role
  /** Its layouts, outermost first, then the page itself. */
  routes: readonly RouteDeclaration[]
}

export interface PageMatch {
  page: Page
  params: Record<string, string>
}

export function pagesOf({ name, routes }: RemoteDeclaration): Page[] {
  return routes.flatMap((route) =>
    walk({ remote: name, path: '/', role: 'user', routes: [] }, route),
  )
}

function walk(parent: Page, route: RouteDeclaration): Page[] {
  const base = route.path?.startsWith('/') ? [] : segmentsOf(parent.path)
  return spellings(segmentsOf(route.path ?? '')).flatMap((segments) => {
    const page: Page = {
      remote: parent.remote,
      path: `/${[...base, ...segments].join('/')}`,
      role: route.role ?? parent.role,
      routes: [...parent.routes, route],
    }
    const nested = (route.children ?? []).flatMap((child) => walk(page, child))
    const shows = route.module !== undefined || route.redirect !== undefined
    const addressable = route.path !== undefined || route.index === true
    const hasIndex = nested.some(({ path }) => path === page.path)
    return shows && addressable && !hasIndex ? [page, ...nested] : nested
  })
}

/** Each optional segment gives one path with it and one without. */
function spellings([first, ...rest]: string[]): string[][] {
  if (first === undefined) return [[]]
  const tails = spellings(rest)
  const withFirst = tails.map((tail) => [first.replace(/\?$/, ''), ...tail])
  return first.endsWith('?') ? [...withFirst, ...tails] : withFirst
}

function segmentsOf(path: string): string[] {
  return path.split('/').filter((segment) => segment !== '')
}

export function mayOpen(page: Page, role: Role): boolean {
  return page.role === 'user' || role === 'admin'
}

/** Equal for paths that the router cannot tell apart. */
export function shapeOf(path: string): string {
  return path.replace(/:[^/]+/g, ':').toLowerCase()
}

/** Chooses as the browser's router does: of the pages that fit, the one with fewest parameters. */
export function matchPage(pages: readonly Page[], pathname: string): PageMatch | undefined {
  const segments = segmentsOf(pathname).map(decode)
  const parameters = (match: PageMatch): number => Object.keys(match.params).length
  return pages
    .flatMap((page) => fit(page, segments) ?? [])
    .toSorted((a, b) => parameters(a) - parameters(b))[0]
}

function fit(page: Page, segments: readonly string[]): PageMatch | undefined {
  const pattern = segmentsOf(page.path)
  if (pattern.length !== segments.length) return undefined
  const params: Record<string, string> = {}
  for (const [index, part] of pattern.entries()) {
    const segment = segments[index] ?? ''
    if (part.startsWith(':')) params[part.slice(1)] = segment
    else if (part.toLowerCase() !== segment.toLowerCase()) return undefined
  }
  return { page, params }
}

function decode(segment: string): string {
  try {
    return decodeURIComponent(segment)
  } catch {
    return segment
  }
}
