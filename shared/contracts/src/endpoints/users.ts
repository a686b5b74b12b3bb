import * as v from 'valibot'
import { endpoint } from '../endpoint.ts'
import { listEntries, one, page } from '../envelope.ts'
import {
  choice,
  email,
  flag,
  id,
  optional,
  optionalPassword,
  orKept,
  orNull,
  panelPassword,
  text,
  withDefault,
} from '../fields.ts'

/** A customer or an admin. */
export const userSchema = v.object({
  id: v.number(),
  name: v.string(),
  /** What they sign in with. */
  email: v.string(),
  /** When they first used a link that was mailed to this address. */
  email_verified_at: v.nullable(v.string()),
  /** They have entered this address themselves. Until it is confirmed, billing's searches skip them. */
  email_unconfirmed: v.optional(v.boolean()),
  /** False until one is set or chosen. */
  has_password: v.boolean(),
  /** Whether they are an admin. */
  root_admin: v.boolean(),
  /** Whether signing in asks for a code. */
  two_factor: v.boolean(),
  servers_count: v.number(),
  created_at: v.string(),
})
export type User = v.InferOutput<typeof userSchema>

const params = v.object({ user: id() })

export const listUsers = endpoint({
  id: 'admin.users.list',
  summary: 'List users',
  access: 'admin',
  method: 'GET',
  path: '/api/admin/users',
  query: v.object({
    ...listEntries('name', 'email', 'servers_count', 'created_at'),
    'filter[id]': optional(id()),
    'filter[name]': optional(text()),
    'filter[role]': optional(choice(['admin', 'customer'])),
    /** Matches whole, in any case. Blank, it matches nobody. */
    'filter[email]': v.optional(orNull(text())),
  }),
  response: page(userSchema),
  reads: ['user', 'server'],
})

export const getUser = endpoint({
  id: 'admin.users.get',
  summary: 'Show a user',
  access: 'admin',
  method: 'GET',
  path: '/api/admin/users/:user',
  params,
  response: one(userSchema),
  reads: ['user', 'server'],
})

export const createUser = endpoint({
  id: 'admin.users.create',
  summary: 'Create a user; one without a password needs an invitation or a password link',
  access: 'admin',
  creates: 'atomically',
  method: 'POST',
  path: '/api/admin/users',
  body: v.object({
    name: text(),
    /** No other user may have it, in any case. */
    email: email(),
    /** Left out, they cannot sign in with one until they choose it. */
    password: optionalPassword(panelPassword()),
    /** Mails the user a link to choose a password. */
    invite: withDefault(flag(), false),
    /** Makes an admin, which no API token may do. */
    root_admin: withDefault(flag(), false),
  }),
  response: one(userSchema),
  changes: ['user'],
})

export const updateUser = endpoint({
  id: 'admin.users.update',
  summary: 'Change a user; a blank password keeps the current one',
  access: 'admin',
  method: 'PUT',
  path: '/api/admin/users/:user',
  params,
  body: v.object({
    name: text(),
    email: email(),
    password: optionalPassword(panelPassword()),
    root_admin: orKept(flag()),
  }),
  response: one(userSchema),
  changes: ['user'],
})

export const patchUser = endpoint({
  id: 'admin.users.patch',
  summary: 'Change only the given fields of a user',
  access: 'admin',
  method: 'PATCH',
  path: '/api/admin/users/:user',
  params,
  body: v.object({
    ...updateUser.body.entries,
    name: v.optional(text()),
    email: v.optional(email()),
  }),
  response: one(userSchema),
  changes: ['user'],
})

export const confirmUserEmail = endpoint({
  id: 'admin.users.confirm-email',
  summary: 'Vouch for an e-mail that a customer has entered; 409 if they have another by now',
  access: 'admin',
  method: 'POST',
  path: '/api/admin/users/:user/confirm-email',
  params,
  body: v.object({ email: email() }),
  changes: ['user'],
})

export const resetUserTwoFactor = endpoint({
  id: 'admin.users.reset-two-factor',
  summary: "Turn off another user's two-factor authentication",
  access: 'admin',
  method: 'DELETE',
  path: '/api/admin/users/:user/two-factor',
  params,
  changes: ['user'],
})

export const deleteUser = endpoint({
  id: 'admin.users.delete',
  summary: 'Delete a user who has no servers',
  access: 'admin',
  method: 'DELETE',
  path: '/api/admin/users/:user',
  params,
  changes: ['user'],
})
