import * as v from 'valibot'
import { endpoint } from '../endpoint.ts'
import { one } from '../envelope.ts'
import { email, optionalPassword, panelPassword, text, typedPassword } from '../fields.ts'

const currentUser = v.object({
  uuid: v.string(),
  name: v.string(),
  email: v.string(),
  /** They have changed it, and billing systems do not find them by it until it is confirmed. */
  email_unconfirmed: v.optional(v.boolean()),
  root_admin: v.boolean(),
  /** Such as `de_DE`. Null follows the browser. */
  locale: v.nullable(v.string()),
  created_at: v.string(),
  updated_at: v.string(),
})
/** `window.PanelUser`. */
export type CurrentUser = v.InferOutput<typeof currentUser>

export const getAccount = endpoint({
  id: 'account.get',
  summary: 'The signed-in user',
  access: 'user',
  sessionOnly: true,
  method: 'GET',
  path: '/api/client/account',
  response: one(currentUser),
  reads: ['user'],
})

export const updateAccount = endpoint({
  id: 'account.update',
  summary: 'Change your name or e-mail; the e-mail needs your current password',
  access: 'user',
  sessionOnly: true,
  method: 'PUT',
  path: '/api/client/account',
  body: v.object({
    name: text(),
    email: email(),
    current_password: optionalPassword(typedPassword()),
  }),
  response: one(currentUser),
  changes: ['user'],
})

export const getPasswordStatus = endpoint({
  id: 'account.password.status',
  summary: 'Whether a new password needs the current one; not for 15 minutes after single sign-on',
  access: 'user',
  sessionOnly: true,
  method: 'GET',
  path: '/api/client/account/password',
  response: one(v.object({ needs_current: v.boolean() })),
  reads: ['user'],
})

export const changePassword = endpoint({
  id: 'account.password',
  summary: 'Change your password, which ends your other sessions and revokes your API tokens',
  access: 'user',
  sessionOnly: true,
  method: 'PUT',
  path: '/api/client/account/password',
  body: v.object({
    current_password: optionalPassword(typedPassword()),
    password: panelPassword(),
  }),
  changes: ['token'],
})
