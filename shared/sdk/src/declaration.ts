/** How a remote describes itself. All of it is JSON: the host reads it without running the remote. */

import type { Endpoint, Resource } from '@berth/contracts'

export type Role = 'user' | 'admin'

/** An icon's SVG children, as the `lucide` package exports them. */
export type IconData = readonly (readonly [
  tag: string,
  attributes: Readonly<Record<string, string | number | undefined>>,
])[]

/** A GET endpoint. Its `:parameters` are filled from the page's, which have the same names. */
export interface EndpointReference {
  id: string
  path: string
  reads: readonly Resource[]
}

/**
 * A query that a page draws at once. In `params` and `query`, `:name` stands for that parameter of
 * the page's address, and `@name` for that field of an earlier preload's item or first row. Without
 * a value for one, the query is left out, unless the name ends in `?`.
 */
export interface Preload extends EndpointReference {
  /** Those that the page's path does not have under the same name. */
  params?: Readonly<Record<string, string>>
  query?: Readonly<Record<string, string | number | boolean>>
  /** The address gives its search, order, page and these filters. */
  list?: { filters?: readonly string[]; sort?: string }
  /** Values that fields of an earlier preload's item must have. */
  when?: Readonly<Record<string, string | number | boolean | null>>
  /** On the way from another page, the page is left to ask for it. */
  directOnly?: boolean
}

/** Names the entity behind a path parameter, in the breadcrumbs and the sidebar. */
export interface EntitySource {
  endpoint: EndpointReference
  /** The field of the reply's `data` that holds the name. */
  field: string
}

export interface RouteDeclaration {
  /** Absolute at the top level, else relative to the parent. Absent on an index route. */
  path?: string
  index?: true
  /** Required at the top level; children inherit it. */
  role?: Role
  /** The page or layout: a file under the remote's `src/pages`, without its extension. */
  module?: string
  /** Instead of a module: a path to go to, whose `:parameters` are filled in. */
  redirect?: string
  /** Answered inside the document on a direct load, and otherwise fetched before the page shows. */
  preload?: readonly Preload[]
  children?: readonly RouteDeclaration[]
}

export interface CrumbDeclaration {
  /** The whole path up to and including this crumb, such as `/admin/nodes/:node`. */
  path: string
  /** A key in the remote's `nav` namespace; with `entity`, what shows until or unless it loads. */
  label: string
  entity?: EntitySource
}

export type Sidebar = 'user' | 'server' | 'admin' | 'node'

export interface NavigationLink {
  /** A key in the remote's `nav` namespace. */
  label: string
  /** May hold `:server` in the server sidebar and `:node` in the node sidebar. */
  to: string
}

export interface NavigationDeclaration extends NavigationLink {
  sidebar: Sidebar
  icon: IconData
  /** Entries of all remotes are sorted by this. */
  order: number
  children?: readonly NavigationLink[]
}

/** A list that the palette searches, by sending what is typed as its `filter[*]`. */
export interface SearchDeclaration {
  role: Role
  /** A key in the remote's `nav` namespace, for the heading above its rows. */
  label: string
  icon: IconData
  /** Searches of all remotes are sorted by this. */
  order: number
  endpoint: EndpointReference
  /** Further query parameters, such as `sort`. */
  query?: Readonly<Record<string, string>>
  /** The fields of a row that name it, and that tell it from its namesakes. */
  title: string
  detail?: string
  /** Where a row leads. Its `:parameters` are fields of the row. */
  to: string
  /** The page that shows all matches, given the text as `q`. */
  list?: string
}

/** Something to do from the palette. `to` is the page or panel that does it. */
export interface ActionDeclaration extends NavigationLink {
  role: Role
  icon: IconData
  /** Offers it only beside this sidebar, whose parameter `to` may then hold. */
  sidebar?: Sidebar
}

export interface RemoteDeclaration {
  /** Also names its translation namespaces: `<name>` and `<name>.nav`. */
  name: string
  /** The range of SDK versions that it works with. */
  sdk: string
  routes: readonly RouteDeclaration[]
  navigation: readonly NavigationDeclaration[]
  crumbs: readonly CrumbDeclaration[]
  searches?: readonly SearchDeclaration[]
  actions?: readonly ActionDeclaration[]
  /** Ids of the endpoints that it calls. The build adds those that it finds in the code. */
  endpoints: readonly string[]
}

export function reference(endpoint: Endpoint): EndpointReference {
  return { id: endpoint.id, path: endpoint.path, reads: endpoint.reads ?? [] }
}

export function preload(
  endpoint: Endpoint,
  request: Omit<Preload, keyof EndpointReference> = {},
): Preload {
  return { ...reference(endpoint), ...request }
}

/** For a list that `useListState` keeps in the address. `sort` is its order until one is picked. */
export function preloadList(
  endpoint: Endpoint,
  { sort, ...request }: Omit<Preload, keyof EndpointReference | 'list'> & { sort?: string } = {},
): Preload {
  const names = Object.keys((endpoint.query as { entries?: object } | undefined)?.entries ?? {})
  const filters = names.flatMap((name) => /^filter\[(\w+)]$/.exec(name)?.[1] ?? [])
  return preload(endpoint, { ...request, list: { filters, sort } })
}

export function defineRemote(
  remote: Omit<RemoteDeclaration, 'endpoints'> & { endpoints?: readonly Endpoint[] },
): RemoteDeclaration {
  const named = [
    ...(remote.endpoints ?? []),
    ...preloadsOf(remote.routes),
    ...remote.crumbs.flatMap(({ entity }) => entity?.endpoint ?? []),
    ...(remote.searches ?? []).map(({ endpoint }) => endpoint),
  ]
  return { ...remote, endpoints: [...new Set(named.map(({ id }) => id))] }
}

function preloadsOf(routes: readonly RouteDeclaration[]): EndpointReference[] {
  return routes.flatMap((route) => [...(route.preload ?? []), ...preloadsOf(route.children ?? [])])
}
