/** The shell draws every remote's declaration on every page, so a malformed one must not reach it. */

import type { Resource } from '@berth/contracts'
import type { RemoteDeclaration, Role, RouteDeclaration, Sidebar } from '@berth/sdk/declaration'
import * as v from 'valibot'
import { fileSchema, nameSchema } from './names.ts'

/** One of a set of words that a newer SDK may add to. */
function word<T extends string>(): v.GenericSchema<T> {
  return v.custom<T>((input) => typeof input === 'string', 'Must be a string.')
}

const endpoint = v.looseObject({
  id: v.string(),
  path: v.string(),
  reads: v.array(word<Resource>()),
})

const scalar = v.union([v.string(), v.number(), v.boolean()])

const preload = v.looseObject({
  ...endpoint.entries,
  params: v.optional(v.record(v.string(), v.string())),
  query: v.optional(v.record(v.string(), scalar)),
  list: v.optional(
    v.looseObject({ filters: v.optional(v.array(v.string())), sort: v.optional(v.string()) }),
  ),
  when: v.optional(v.record(v.string(), v.nullable(scalar))),
  directOnly: v.optional(v.boolean()),
})

const route: v.GenericSchema<RouteDeclaration> = v.looseObject({
  path: v.optional(v.pipe(v.string(), v.excludes('*', 'A splat would swallow the 404 page.'))),
  index: v.optional(v.literal(true)),
  role: v.optional(v.picklist(['user', 'admin'])),
  module: v.optional(fileSchema),
  redirect: v.optional(v.string()),
  preload: v.optional(v.array(preload)),
  children: v.optional(v.array(v.lazy(() => route))),
})

const topRoute = v.pipe(
  route,
  v.check((top) => top.role !== undefined, 'A top-level route needs a role.'),
  v.check((top) => staysWithin('', top), "A child's absolute path must start with its parent's."),
)

/** The router refuses the whole table for one route that does not. */
function staysWithin(parent: string, { path = '', children = [] }: RouteDeclaration): boolean {
  const isAbsolute = path.startsWith('/')
  if (isAbsolute && !path.startsWith(parent)) return false
  const whole = (isAbsolute ? path : `${parent}/${path}`).replace(/\/+/g, '/')
  return children.every((child) => staysWithin(whole, child))
}

const attributes = v.record(v.string(), v.optional(v.union([v.string(), v.number()])))
const icon = v.array(v.tuple([v.string(), attributes]))
const link = { label: v.string(), to: v.string() }

const navigation = v.looseObject({
  ...link,
  sidebar: word<Sidebar>(),
  icon,
  order: v.number(),
  children: v.optional(v.array(v.looseObject(link))),
})

const crumb = v.looseObject({
  path: v.string(),
  label: v.string(),
  entity: v.optional(v.looseObject({ endpoint, field: v.string() })),
})

const search = v.looseObject({
  ...link,
  role: word<Role>(),
  icon,
  order: v.number(),
  endpoint,
  query: v.optional(v.record(v.string(), v.string())),
  title: v.string(),
  detail: v.optional(v.string()),
  list: v.optional(v.string()),
})

const action = v.looseObject({
  ...link,
  role: word<Role>(),
  icon,
  sidebar: v.optional(word<Sidebar>()),
})

export const declarationSchema: v.GenericSchema<RemoteDeclaration> = v.looseObject({
  name: nameSchema,
  sdk: v.string(),
  routes: v.array(topRoute),
  navigation: v.array(navigation),
  crumbs: v.array(crumb),
  searches: v.optional(v.array(search)),
  actions: v.optional(v.array(action)),
  endpoints: v.array(v.string()),
})
