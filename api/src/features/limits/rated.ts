/** Which rates a request counts against. */

import {
  type Endpoint,
  getFirewallEnforcement,
  getServerHistory,
  listBootDevices,
  logout,
  revokeAccountToken,
  revokeOtherSessions,
  revokeSession,
} from '@berth/contracts'
import type { FastifyReply, FastifyRequest } from 'fastify'
import type { Actor } from '../sessions/actor.ts'
import { networkOf } from './network.ts'
import type { RequestRates } from './request-rates.ts'

type Guard = (request: FastifyRequest, reply: FastifyReply) => Promise<void>

const READS_FROM_A_NODE: Endpoint[] = [getFirewallEnforcement, getServerHistory, listBootDevices]
/** Each session counts these alone, so an owner can stop whatever is using their rates up. */
const ENDS_ACCESS: Endpoint[] = [logout, revokeAccountToken, revokeOtherSessions, revokeSession]

/** Counts what the guard refuses too, since finding that out was work as well. */
export function rated(rates: RequestRates, endpoint: Endpoint, guard: Guard): Guard {
  const isAction = isAnAction(endpoint)
  const hashes = takesPassword(endpoint)
  const endsAccess = ENDS_ACCESS.includes(endpoint)
  return async (request, reply) => {
    await guard(request, reply).catch(async (refusal: unknown) => {
      await countRequest(rates, request, request.actor)
      throw refusal
    })
    // A coterm calls for each of its consoles, which have limits of their own.
    if (endpoint.access === 'coterm') return
    const { actor } = request
    if (endsAccess && actor) return rates.count('user', `session-${actor.sessionId}`)
    await countRequest(rates, request, actor)
    if (endpoint.access === 'anyone') {
      if (hashes) await rates.count('password', networkOf(request.ip))
    } else if (isAction && actor && !actor.user.root_admin) {
      await rates.count('action', actor.id)
    }
  }
}

export function countRequest(
  rates: RequestRates,
  request: FastifyRequest,
  actor: Actor | null,
): Promise<void> {
  if (!actor) return rates.count('visitor', networkOf(request.ip))
  return countActor(rates, actor)
}

/** A token has a count of its own, so that a runaway script does not lock its owner out. */
export function countActor(
  rates: RequestRates,
  actor: Pick<Actor, 'id' | 'user' | 'token'>,
): Promise<void> {
  const subject = actor.token ? `token-${actor.token.id}` : actor.id
  if (actor.user.root_admin) return rates.count('admin', subject)
  return rates.count(actor.token ? 'token' : 'user', subject)
}

/** Whatever makes a node work, hashes a password or leaves a record. */
function isAnAction(endpoint: Endpoint): boolean {
  return endpoint.method !== 'GET' || READS_FROM_A_NODE.includes(endpoint)
}

function takesPassword({ body }: Endpoint): boolean {
  const entries = body && 'entries' in body ? body.entries : null
  return typeof entries === 'object' && entries !== null && 'password' in entries
}
