import type * as v from 'valibot'

/** What an endpoint reads or changes, and what the event stream names. */
export type Resource =
  | 'activity'
  | 'address'
  | 'address-pool'
  | 'adoption'
  | 'backup'
  | 'coterm'
  | 'drift'
  | 'iso'
  | 'iso-download'
  | 'location'
  | 'node'
  | 'operation'
  | 'plan'
  | 'process'
  | 'release'
  | 'remote'
  | 'server'
  | 'server-state'
  | 'server-usage'
  | 'settings'
  | 'template'
  | 'token'
  | 'user'
  | 'webhook'
  | 'webhook-delivery'

/**
 * Who may call: anyone, a signed-in user, a root admin, an application with an admin's API token,
 * or a coterm with its token.
 */
export type Access = 'anyone' | 'user' | 'admin' | 'application' | 'coterm'

export interface Endpoint {
  /** Stable for ever: it keys cached queries, and published remotes name it. */
  id: string
  summary: string
  access: Access
  /** Closes an endpoint to API tokens. Any GET that gives away a secret needs it. */
  sessionOnly?: true
  /** Closes a GET to read-only tokens, because it makes something happen. */
  acts?: true
  /**
   * It makes something each time, so it takes an `Idempotency-Key`. With `atomically`, the change
   * and its stored reply share a transaction, so its handler may never wait on a node.
   */
  creates?: true | 'atomically'
  method: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE'
  path: string
  params?: v.GenericSchema
  query?: v.GenericSchema
  body?: v.GenericSchema
  /** In bytes, where the usual limit is too small. */
  largestBody?: number
  /** The media type of a reply that is a file. */
  download?: string
  /** Absent for 204. */
  response?: v.GenericSchema
  /** A cached reply is stale once one of these changes. */
  reads?: readonly Resource[]
  changes?: readonly Resource[]
}

type Part = 'params' | 'query' | 'body'

type Sent<E, P extends Part> =
  E extends Record<P, infer S extends v.GenericSchema> ? Record<P, v.InferInput<S>> : unknown

/** What a caller passes: `{ params, query, body }`, each only where the endpoint has it. */
export type RequestOf<E extends Endpoint> = Sent<E, 'params'> &
  Partial<Sent<E, 'query'>> &
  Sent<E, 'body'>

/** One part of a request as a handler gets it, after validation. */
export type Parsed<E extends Endpoint, P extends Part> =
  E extends Record<P, infer S extends v.GenericSchema> ? v.InferOutput<S> : undefined

export type ReplyOf<E extends Endpoint> = E extends { response: infer S extends v.GenericSchema }
  ? v.InferOutput<S>
  : undefined

/** A bundler drops unused endpoints by the file, so those for admins never share one with the rest. */
/* @__NO_SIDE_EFFECTS__ */
export function endpoint<const E extends Endpoint>(definition: E): E {
  return definition
}

type UrlValues = Readonly<Record<string, string | number | boolean | null | undefined>>

/** Fills a path's `:parameters` and appends the query. Null is sent as an empty value. */
export function urlFor(path: string, params: UrlValues = {}, query: UrlValues = {}): string {
  const filled = path.replace(/:(\w+)/g, (_, name: string) =>
    encodeURIComponent(String(params[name] ?? '')),
  )
  const search = new URLSearchParams()
  for (const [name, value] of Object.entries(query)) {
    if (value !== undefined) search.set(name, String(value ?? ''))
  }
  return search.size > 0 ? `${filled}?${search.toString()}` : filled
}
