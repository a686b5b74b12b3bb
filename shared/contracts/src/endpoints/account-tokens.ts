import * as v from 'valibot'
import { endpoint } from '../endpoint.ts'
import { one, page } from '../envelope.ts'
import { id, typedPassword } from '../fields.ts'
import { tokenFactsSchema, tokenQuerySchema, tokenWishSchema } from '../fields/tokens.ts'
import { serverId } from './server.ts'

export const MOST_ACCOUNT_TOKENS = 25
const MOST_CHOSEN_SERVERS = 100

const tokenSchema = v.object({
  ...tokenFactsSchema.entries,
  /** Null for all of the user's servers. Empty once every chosen one is deleted or given away. */
  servers: v.nullable(v.array(v.object({ uuid: v.string(), name: v.string() }))),
})
export type AccountToken = v.InferOutput<typeof tokenSchema>

const newTokenSchema = v.object({ ...tokenSchema.entries, plain_text_token: v.string() })
export type NewAccountToken = v.InferOutput<typeof newTokenSchema>

const chosenServers = v.pipe(
  v.array(serverId(), 'Must be a list of ids.'),
  v.minLength(1, 'Choose at least one server.'),
  v.maxLength(MOST_CHOSEN_SERVERS, `Must have at most ${MOST_CHOSEN_SERVERS} entries.`),
)

export const listAccountTokens = endpoint({
  id: 'account.tokens.list',
  summary: 'List your API tokens',
  access: 'user',
  sessionOnly: true,
  method: 'GET',
  path: '/api/client/account/tokens',
  query: tokenQuerySchema,
  response: page(tokenSchema),
  reads: ['token', 'server'],
})

export const createAccountToken = endpoint({
  id: 'account.tokens.create',
  summary: 'Create an API token for your servers; only this reply has its secret',
  access: 'user',
  sessionOnly: true,
  creates: true,
  method: 'POST',
  path: '/api/client/account/tokens',
  body: v.object({
    ...tokenWishSchema.entries,
    /** Left out or null, it reaches all of your servers, later ones too. */
    servers: v.optional(v.nullable(chosenServers), null),
    current_password: typedPassword(),
  }),
  response: one(newTokenSchema),
  changes: ['token'],
})

export const revokeAccountToken = endpoint({
  id: 'account.tokens.revoke',
  summary: 'Revoke one of your API tokens',
  access: 'user',
  sessionOnly: true,
  method: 'DELETE',
  path: '/api/client/account/tokens/:token',
  params: v.object({ token: id() }),
  changes: ['token'],
})
