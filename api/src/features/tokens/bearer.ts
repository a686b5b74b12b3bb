import type { Endpoint } from '@berth/contracts'
import type { FastifyRequest } from 'fastify'
import type { Database } from '../../database/database.ts'
import { bearerTokenIn } from '../../http/bearer.ts'
import { networkOf } from '../limits/network.ts'
import type { Actor } from '../sessions/actor.ts'
import { Throttle } from '../sessions/throttle.ts'
import { presentCurrentUser, userRow } from '../users/store.ts'
import { partsOf } from './plain-text.ts'
import { outOfScope, tokenRefusal } from './refusals.ts'
import { findToken, noteUse } from './store.ts'

/** Admits requests that carry an API token. */
export class TokenGate {
  readonly #db: Database
  readonly #wrongTokens: Throttle

  constructor(db: Database) {
    this.#db = db
    this.#wrongTokens = new Throttle(db, 'wrong-token', { remembersRefusals: true })
  }

  async admit({ headers, ip }: FastifyRequest, endpoint: Endpoint): Promise<Actor> {
    if (!headers.authorization) throw tokenRefusal('token_missing')
    const parts = partsOf(bearerTokenIn(headers) ?? '')
    const token = parts && (await findToken(this.#db, parts))
    if (!token) {
      // Only these are counted, so that one broken script cannot lock out the others on its host.
      await this.#wrongTokens.count(networkOf(ip))
      throw tokenRefusal(parts ? 'token_unknown' : 'token_malformed')
    }
    const creatorId = token.revoked_at === null ? token.user_id : null
    const creator = creatorId === null ? null : await userRow(this.#db, creatorId)
    const forAdmin = token.scope === 'admin'
    if (!creator || (forAdmin && !creator.root_admin)) throw tokenRefusal('token_revoked')
    if (token.expired) throw tokenRefusal('token_expired')
    if (forAdmin === (endpoint.access === 'user')) throw outOfScope(forAdmin)
    await noteUse(this.#db, token)
    if (endpoint.sessionOnly) throw tokenRefusal('token_session_only')
    const onlyReads = endpoint.method === 'GET' && !endpoint.acts
    if (token.read_only && !onlyReads) throw tokenRefusal('token_read_only')
    const user = { ...presentCurrentUser(creator), root_admin: forAdmin }
    const servers = token.servers?.map(({ uuid }) => uuid) ?? null
    return {
      id: creator.id,
      user,
      sessionId: null,
      token: { id: token.id, name: token.name, servers },
      ip,
    }
  }
}

/** A proxy in front may add a header of its own, which must not shut a browser out. */
export function offersToken({ headers }: FastifyRequest, hasSession: boolean): boolean {
  const ours = hasSession ? /^Bearer\s+\d+\|/i : /^(?!Basic\s)./i
  return ours.test(headers.authorization ?? '')
}
