import type { Endpoint } from '@berth/contracts'
import { type JsonSchema, refTo } from './json-schema.ts'
import type { Credentials, Operation } from './types.ts'

export const ERROR: JsonSchema = {
  type: 'object',
  description: 'Every refusal.',
  required: ['message'],
  properties: {
    message: { type: 'string', description: 'The cause, for a person to read.' },
    code: { type: 'string', description: 'The cause, for a program, such as `token_expired`.' },
    errors: {
      type: 'object',
      description: 'With 422: the messages by dotted field name, such as `limits.memory`.',
      additionalProperties: { type: 'array', items: { type: 'string' } },
    },
  },
}

export function refusalsOf(endpoint: Endpoint, security: Credentials[]): Operation['responses'] {
  const { access, method, params, query, body, creates, sessionOnly, acts } = endpoint
  const takes = (scheme: string): boolean => security.some((way) => scheme in way)
  const takesToken = takes('token') || takes('customerToken')
  const writes = method !== 'GET'
  const causes: [status: number | 'default', applies: unknown, cause: string][] = [
    [400, takes('coterm'), 'A malformed token.'],
    [400, body, 'Broken JSON.'],
    [400, query && !writes, 'A filter that it does not have.'],
    [400, creates, '`idempotency_key_malformed`: the key is blank or too long.'],
    [401, takes('session'), 'Not signed in.'],
    [
      401,
      takesToken,
      'The token is missing, unknown, expired, revoked or for another API. `code` says which.',
    ],
    [401, takes('coterm'), 'A missing or wrong token.'],
    [403, access === 'admin', 'Not an admin.'],
    [403, sessionOnly, '`token_session_only`: it was called with a token.'],
    [403, takesToken && (writes || acts), '`token_read_only`: the token may only read.'],
    [404, params, 'There is no such thing.'],
    [409, writes && access !== 'anyone', 'Something is in the way, and the message names it.'],
    [409, creates === true, '`idempotency_taken_over`: repeat the call.'],
    [409, creates === true, '`idempotency_reply_missing`: it was made, so look it up.'],
    [419, takes('xsrf'), 'A session sent a missing or wrong XSRF header.'],
    [422, query ?? body, 'Bad input: see `errors`.'],
    [422, creates, '`idempotency_key_reused`: the key came with another call or other values.'],
    [
      'default',
      true,
      'Any other refusal, such as 429 with `Retry-After`, or 503 for a node or a database that is down, or during the pause after a restore.',
    ],
  ]

  const refusals: Operation['responses'] = {}
  for (const [status, applies, cause] of causes) {
    if (!applies) continue
    const description = `${refusals[status]?.description ?? ''} ${cause}`.trim()
    refusals[status] = { description, content: { 'application/json': { schema: refTo('Error') } } }
  }
  return refusals
}
