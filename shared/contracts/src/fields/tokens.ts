/** What an admin's API token and a customer's have in common. */

import * as v from 'valibot'
import { listEntries } from '../envelope.ts'
import { flag, moment, optional, text, withDefault } from '../fields.ts'

export const tokenFactsSchema = v.object({
  id: v.number(),
  name: v.string(),
  read_only: v.boolean(),
  created_at: v.string(),
  /** Up to a minute behind. */
  last_used_at: v.nullable(v.string()),
  expires_at: v.nullable(v.string()),
  expired: v.boolean(),
})
export type TokenFacts = v.InferOutput<typeof tokenFactsSchema>

export const tokenWishSchema = v.object({
  name: text(),
  read_only: withDefault(flag(), false),
  expires_at: optional(moment()),
})
export type TokenWish = v.InferOutput<typeof tokenWishSchema>

export const tokenQuerySchema = v.object(
  listEntries('name', 'created_at', 'last_used_at', 'expires_at'),
)
export type TokenQuery = v.InferOutput<typeof tokenQuerySchema>
