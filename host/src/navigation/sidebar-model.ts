import { urlFor } from '@berth/contracts'
import type { IconData, NavigationLink, RemoteDeclaration, Sidebar } from '@berth/sdk/declaration'
import { matchPath } from 'react-router'
import type { Translate, Whereabouts } from './crumbs.ts'

export interface SidebarLink {
  label: string
  to: string
  /** Whether this is the open page, or the closest entry above it. */
  current?: boolean
}

export interface SidebarEntry extends SidebarLink {
  icon: IconData
  children?: SidebarLink[]
  /** Opens in a new tab. */
  external?: boolean
}

export function isUnder(path: string, pathname: string): boolean {
  return matchPath({ path, end: path === '/' }, pathname) !== null
}

export function sidebarAt({ pathname, params }: Whereabouts): Sidebar {
  if (params.node && isUnder('/admin/nodes', pathname)) return 'node'
  if (isUnder('/admin', pathname)) return 'admin'
  return params.server && isUnder('/servers', pathname) ? 'server' : 'user'
}

/** What all remotes declare for one sidebar, in order. */
export function entriesOf(
  sidebar: Sidebar,
  params: Whereabouts['params'],
  remotes: readonly RemoteDeclaration[],
  t: Translate,
): SidebarEntry[] {
  return remotes
    .flatMap(({ name, navigation }) => {
      const resolve = ({ label, to }: NavigationLink): SidebarLink => ({
        label: t(`${name}.nav:${label}`),
        to: urlFor(to, params),
      })
      return navigation
        .filter((entry) => entry.sidebar === sidebar)
        .map((entry) => ({ ...entry, ...resolve(entry), children: entry.children?.map(resolve) }))
    })
    .sort((a, b) => a.order - b.order)
}

/** Those of the sidebar that belongs here, with the open page marked. */
export function declaredEntries(
  where: Whereabouts,
  remotes: readonly RemoteDeclaration[],
  t: Translate,
): SidebarEntry[] {
  const entries = entriesOf(sidebarAt(where), where.params, remotes, t)

  // Children come first, so that one wins over a parent that leads to the same page.
  const [closest] = entries
    .flatMap((entry): SidebarLink[] => [...(entry.children ?? []), entry])
    .filter(({ to }) => isUnder(to, where.pathname))
    .sort((a, b) => b.to.length - a.to.length)
  if (closest) closest.current = true
  return entries
}
