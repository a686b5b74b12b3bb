import * as v from 'valibot'
import { endpoint } from '../endpoint.ts'
import { all, listEntries, one, page } from '../envelope.ts'
import { choice, oneOf, optional, optionalPassword, systemPassword, text, uuid } from '../fields.ts'
import { powerStateSchema, serverParams, serverSchema } from './server.ts'

export const POWER_ACTIONS = [
  'start',
  'restart',
  'shutdown',
  'kill',
  'reset',
  'suspend',
  'resume',
] as const
export type PowerAction = (typeof POWER_ACTIONS)[number]

/** What the dashboard counts. A server may need attention and also be running or stopped. */
export const COUNTED_STATES = ['running', 'stopped', 'busy', 'attention', 'unknown'] as const
export type CountedState = (typeof COUNTED_STATES)[number]

export const listServers = endpoint({
  id: 'servers.list',
  summary: 'List your servers',
  access: 'user',
  method: 'GET',
  path: '/api/client/servers',
  query: v.object({
    ...listEntries('name', 'hostname', 'created_at'),
    'filter[name]': optional(text()),
    /** Those that the dashboard counts under this name. */
    'filter[state]': optional(choice(COUNTED_STATES)),
    /** `all` gives an admin everyone's. */
    type: optional(text()),
  }),
  response: page(serverSchema),
  reads: ['server', 'server-usage'],
})

const serverCounts = v.object({
  total: v.number(),
  running: v.number(),
  stopped: v.number(),
  /** Installing, restoring or being deleted. */
  busy: v.number(),
  /** Failed, suspended, or at 80% of their bandwidth or more. */
  attention: v.number(),
  /** On a node that does not answer. */
  unknown: v.optional(v.number()),
})
export type ServerCounts = v.InferOutput<typeof serverCounts>

export const getDashboard = endpoint({
  id: 'dashboard.get',
  summary: 'Your servers counted by state, the newest six, and those that need attention',
  access: 'user',
  method: 'GET',
  path: '/api/client/dashboard',
  response: one(
    v.object({
      counts: serverCounts,
      newest: v.array(serverSchema),
      needing_attention: v.array(serverSchema),
      /** Whether changes are refused, after a restore of the panel. */
      is_paused: v.boolean(),
    }),
  ),
  reads: ['server', 'server-usage'],
})

const liveFigures = v.object({ uuid: v.string(), cpu_used: v.number(), memory_used: v.number() })
export type LiveFigures = v.InferOutput<typeof liveFigures>

export const getDashboardState = endpoint({
  id: 'dashboard.state',
  summary: 'Live CPU and memory of those of your newest six servers that are running',
  access: 'user',
  method: 'GET',
  path: '/api/client/dashboard/state',
  response: all(liveFigures),
  reads: ['server'],
})

export const getServer = endpoint({
  id: 'servers.get',
  summary: 'Show a server',
  access: 'user',
  method: 'GET',
  path: '/api/client/servers/:server',
  params: serverParams,
  response: one(serverSchema),
  reads: ['server', 'server-usage'],
})

const serverState = v.object({
  state: powerStateSchema,
  /** 0 to 1. */
  cpu_used: v.number(),
  memory_total: v.number(),
  memory_used: v.number(),
  /** Seconds. */
  uptime: v.number(),
})
export type ServerState = v.InferOutput<typeof serverState>

export const getServerState = endpoint({
  id: 'servers.state',
  summary: "A server's power and live usage; 503 while its node is unreachable",
  access: 'user',
  method: 'GET',
  path: '/api/client/servers/:server/state',
  params: serverParams,
  response: one(serverState),
  reads: ['server-state', 'server'],
})

export const setServerState = endpoint({
  id: 'servers.power',
  summary: 'Start, restart or stop a server; replies once the action is queued',
  access: 'user',
  method: 'PATCH',
  path: '/api/client/servers/:server/state',
  params: serverParams,
  body: v.object({ state: oneOf(POWER_ACTIONS) }),
  changes: ['server'],
})

const listed = {
  uuid: v.string(),
  name: v.string(),
  hidden: v.boolean(),
  order_column: v.number(),
}

export const listServerTemplateGroups = endpoint({
  id: 'servers.templateGroups',
  summary: 'The templates that a server can be installed from',
  access: 'user',
  method: 'GET',
  path: '/api/client/servers/:server/settings/template-groups',
  params: serverParams,
  response: all(v.object({ ...listed, templates: all(v.object(listed)) })),
  reads: ['template'],
})

export const retryInstallation = endpoint({
  id: 'servers.retryInstallation',
  summary: "Run a failed install again; what is left out is the failed attempt's",
  access: 'user',
  method: 'POST',
  path: '/api/client/servers/:server/retry-installation',
  params: serverParams,
  body: v.object({
    template_uuid: optional(uuid()),
    account_password: optionalPassword(systemPassword()),
  }),
  changes: ['server'],
})
