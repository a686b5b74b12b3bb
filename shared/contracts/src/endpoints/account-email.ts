import * as v from 'valibot'
import { endpoint } from '../endpoint.ts'
import { text } from '../fields.ts'

/** The page that a mailed link opens. The link's token is the fragment. */
export const CONFIRM_EMAIL_PAGE = '/account'

export const mailEmailLink = endpoint({
  id: 'account.email.link',
  summary: 'Have another link mailed to confirm your new e-mail, which voids the last',
  access: 'user',
  sessionOnly: true,
  method: 'POST',
  path: '/api/client/account/email/link',
})

export const confirmEmail = endpoint({
  id: 'account.email.confirm',
  summary: "Confirm your new e-mail with a mailed link's token; 410 if it is void",
  access: 'user',
  sessionOnly: true,
  method: 'POST',
  path: '/api/client/account/email/confirm',
  body: v.object({ token: text() }),
  changes: ['user'],
})
