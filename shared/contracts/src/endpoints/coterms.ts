import * as v from 'valibot'
import { endpoint } from '../endpoint.ts'
import { listEntries, one, page } from '../envelope.ts'
import {
  flag,
  HOSTNAME,
  id,
  ids,
  oneOf,
  optional,
  orKept,
  plainText,
  port,
  text,
  withDefault,
} from '../fields.ts'
import { urlIn } from '../fields/pasted.ts'
import { nodeSchema } from './node.ts'

export const DEFAULT_COTERM_PORT = 2115

/** What runs at a coterm's address: `berth coterm`, or Convoy's gateway, which has its own page. */
const COTERM_SOFTWARE = ['berth', 'convoy'] as const
export type CotermSoftware = (typeof COTERM_SOFTWARE)[number]

const coterm = v.object({
  id: v.number(),
  name: v.string(),
  is_tls_enabled: v.boolean(),
  fqdn: v.string(),
  port: v.number(),
  software: v.picklist(COTERM_SOFTWARE),
  node_ids: v.array(v.number()),
  nodes_count: v.number(),
  /** Whether it keeps checking in, which only `berth coterm` does. */
  is_online: v.boolean(),
  /** Null until it checks in with its present token. */
  last_seen_at: v.nullable(v.string()),
})
export type Coterm = v.InferOutput<typeof coterm>

const revealedCoterm = v.object({ ...coterm.entries, token_id: v.string(), token: v.string() })
export type RevealedCoterm = v.InferOutput<typeof revealedCoterm>

const params = v.object({ coterm: id() })

const nodeIds = ids(1000)

const settings = {
  name: text(),
  /** A host name or IPv4 address. A content security policy has no way to name an IPv6 one. */
  fqdn: v.pipe(
    plainText(253),
    v.toLowerCase(),
    v.check(
      (host) => HOSTNAME.test(host) && urlIn(`https://${host}`) !== null,
      'Must be a host name or IPv4 address, without https:// or a port.',
    ),
  ),
  node_ids: orKept(nodeIds),
}

export const listCoterms = endpoint({
  id: 'admin.coterms.list',
  summary: 'List coterms',
  access: 'admin',
  method: 'GET',
  path: '/api/admin/coterms',
  query: v.object({
    ...listEntries('name', 'fqdn', 'nodes_count'),
    'filter[name]': optional(text()),
  }),
  response: page(coterm),
  reads: ['coterm', 'node'],
})

export const getCoterm = endpoint({
  id: 'admin.coterms.get',
  summary: 'Show a coterm',
  access: 'admin',
  method: 'GET',
  path: '/api/admin/coterms/:coterm',
  params,
  response: one(coterm),
  reads: ['coterm', 'node'],
})

export const createCoterm = endpoint({
  id: 'admin.coterms.create',
  summary: 'Create a coterm, and show its token this once',
  access: 'admin',
  creates: true,
  method: 'POST',
  path: '/api/admin/coterms',
  body: v.object({
    ...settings,
    port: withDefault(port(), DEFAULT_COTERM_PORT),
    is_tls_enabled: withDefault(flag(), true),
    software: withDefault(oneOf(COTERM_SOFTWARE), 'berth'),
  }),
  response: one(revealedCoterm),
  changes: ['coterm', 'node'],
})

export const updateCoterm = endpoint({
  id: 'admin.coterms.update',
  summary: 'Change a coterm and the nodes that it serves',
  access: 'admin',
  method: 'PUT',
  path: '/api/admin/coterms/:coterm',
  params,
  body: v.object({
    ...settings,
    port: orKept(port()),
    is_tls_enabled: orKept(flag()),
    software: orKept(oneOf(COTERM_SOFTWARE)),
  }),
  response: one(coterm),
  changes: ['coterm', 'node'],
})

export const deleteCoterm = endpoint({
  id: 'admin.coterms.delete',
  summary: 'Delete a coterm that has no nodes',
  access: 'admin',
  method: 'DELETE',
  path: '/api/admin/coterms/:coterm',
  params,
  changes: ['coterm'],
})

export const resetCotermToken = endpoint({
  id: 'admin.coterms.resetToken',
  summary: "Replace a coterm's token, and show the new one this once",
  access: 'admin',
  creates: true,
  method: 'POST',
  path: '/api/admin/coterms/:coterm/reset-coterm-token',
  params,
  response: one(revealedCoterm),
  changes: ['coterm'],
})

export const listCotermNodes = endpoint({
  id: 'admin.coterms.listNodes',
  summary: "List a coterm's nodes",
  access: 'admin',
  method: 'GET',
  path: '/api/admin/coterms/:coterm/nodes',
  params,
  query: v.object({
    ...listEntries('name', 'fqdn', 'servers_count'),
    'filter[name]': optional(text()),
    'filter[fqdn]': optional(text(253)),
  }),
  response: page(nodeSchema),
  reads: ['coterm', 'node'],
})

export const setCotermNodes = endpoint({
  id: 'admin.coterms.setNodes',
  summary: "Replace a coterm's nodes; one that another coterm has moves over",
  access: 'admin',
  method: 'PUT',
  path: '/api/admin/coterms/:coterm/nodes',
  params,
  body: v.object({ node_ids: nodeIds }),
  response: one(coterm),
  changes: ['coterm', 'node'],
})
