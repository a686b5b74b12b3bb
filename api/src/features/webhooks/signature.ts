/** The symmetric scheme of https://www.standardwebhooks.com. */

import { createHmac, randomBytes } from 'node:crypto'

const SECRET_PREFIX = 'whsec_'

export function newSecret(): string {
  return SECRET_PREFIX + randomBytes(32).toString('base64')
}

/** In base64. */
export function keyIn(secret: string): string {
  return secret.slice(SECRET_PREFIX.length)
}

export function newMessageId(): string {
  return `msg_${randomBytes(16).toString('hex')}`
}

/** For one attempt, made now. */
export function signedHeaders(
  messageId: string,
  payload: string,
  secrets: string[],
): Record<string, string> {
  const timestamp = String(Math.floor(Date.now() / 1000))
  const signatures = secrets.map((secret) => {
    const key = Buffer.from(keyIn(secret), 'base64')
    const hmac = createHmac('sha256', key).update(`${messageId}.${timestamp}.${payload}`)
    return `v1,${hmac.digest('base64')}`
  })
  return {
    'webhook-id': messageId,
    'webhook-timestamp': timestamp,
    'webhook-signature': signatures.join(' '),
  }
}
