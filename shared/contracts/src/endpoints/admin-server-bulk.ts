import * as v from 'valibot'
import { endpoint } from '../endpoint.ts'
import { all } from '../envelope.ts'
import { choice } from '../fields.ts'
import { message } from '../messages.ts'
import { serverParams } from './server.ts'

export const MOST_BULK_SERVERS = 100

export const BULK_ACTIONS = [
  'start',
  'shutdown',
  'restart',
  'kill',
  'suspend',
  'unsuspend',
] as const
export type BulkAction = (typeof BULK_ACTIONS)[number]

const bulkOutcome = v.object({
  /** The id as it was sent, in lower case. */
  server: v.string(),
  /** Null if the action was accepted. Otherwise, what the same request for it alone would answer. */
  refusal: v.nullable(v.object({ code: v.optional(v.string()), message: message() })),
})
export type BulkOutcome = v.InferOutput<typeof bulkOutcome>

export const actOnServers = endpoint({
  id: 'admin.servers.bulk',
  summary: 'Change the power or suspension of up to 100 servers; a refusal stops only its own',
  access: 'admin',
  method: 'POST',
  path: '/api/admin/servers/bulk-actions',
  body: v.object({
    action: choice(BULK_ACTIONS),
    /** UUIDs, or their first 8 characters. */
    servers: v.pipe(
      v.array(serverParams.entries.server, 'Must be a list of server ids.'),
      v.minLength(1, 'Must name at least one server.'),
      v.maxLength(MOST_BULK_SERVERS, `Must name at most ${MOST_BULK_SERVERS} servers.`),
    ),
  }),
  response: all(bulkOutcome),
  changes: ['server'],
})
