import * as v from 'valibot'
import { endpoint } from '../endpoint.ts'
import { one, page } from '../envelope.ts'
import { id } from '../fields.ts'
import { tokenFactsSchema, tokenQuerySchema, tokenWishSchema } from '../fields/tokens.ts'

const tokenSchema = v.object({
  ...tokenFactsSchema.entries,
  creator: v.object({ id: v.number(), name: v.string(), email: v.string() }),
})
export type ApiToken = v.InferOutput<typeof tokenSchema>

const newTokenSchema = v.object({ ...tokenSchema.entries, plain_text_token: v.string() })
export type NewApiToken = v.InferOutput<typeof newTokenSchema>

export const listTokens = endpoint({
  id: 'admin.tokens.list',
  summary: 'List the API tokens of all admins',
  access: 'admin',
  sessionOnly: true,
  method: 'GET',
  path: '/api/admin/tokens',
  query: tokenQuerySchema,
  response: page(tokenSchema),
  reads: ['token', 'user'],
})

export const createToken = endpoint({
  id: 'admin.tokens.create',
  summary: 'Create an API token; only this reply has its secret',
  access: 'admin',
  sessionOnly: true,
  creates: true,
  method: 'POST',
  path: '/api/admin/tokens',
  body: tokenWishSchema,
  response: one(newTokenSchema),
  changes: ['token'],
})

export const revokeToken = endpoint({
  id: 'admin.tokens.revoke',
  summary: 'Revoke an API token',
  access: 'admin',
  sessionOnly: true,
  method: 'DELETE',
  path: '/api/admin/tokens/:token',
  params: v.object({ token: id() }),
  changes: ['token'],
})
