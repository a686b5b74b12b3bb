import { type Endpoint, reportLoadError, streamEvents } from '@berth/contracts'
import type { FastifyReply, FastifyRequest } from 'fastify'
import type { Database } from '../../database/database.ts'
import { adminsOnly, badXsrfToken, signedOut } from '../../http/refusals.ts'
import { offersToken, type TokenGate } from '../tokens/bearer.ts'
import type { SessionActor } from './actor.ts'
import type { SessionCookies } from './cookies.ts'
import { findSession, keepAlive } from './store.ts'

export async function identify(
  db: Database,
  cookies: SessionCookies,
  request: FastifyRequest,
): Promise<SessionActor | null> {
  const token = cookies.sessionToken(request)
  const session = token === undefined ? null : await findSession(db, { token })
  if (!session) return null
  if (!isBackground(request)) await keepAlive(db, session, request.ip)
  return { id: session.userId, user: session.user, sessionId: session.id, ip: request.ip }
}

/** Enforces an endpoint's access rule, before its body is read. */
export function guard(
  db: Database,
  cookies: SessionCookies,
  tokens: TokenGate,
  endpoint: Endpoint,
): (request: FastifyRequest, reply: FastifyReply) => Promise<void> {
  const { access } = endpoint
  return async (request, reply) => {
    reply.header('cache-control', 'no-store')
    if (access === 'application') {
      request.actor = await tokens.admit(request, endpoint)
      return
    }
    request.actor = await identify(db, cookies, request)
    if (access !== 'anyone' && offersToken(request, request.actor !== null)) {
      // No XSRF check: unlike a cookie, a browser never adds this header by itself.
      request.actor = await tokens.admit(request, endpoint)
      return
    }
    if (access !== 'anyone' && !request.actor) throw signedOut()
    if (access === 'admin' && !request.actor?.user.root_admin) throw adminsOnly()
    if (needsXsrfToken(request, endpoint) && !cookies.hasValidXsrfToken(request)) {
      throw badXsrfToken()
    }
  }
}

/**
 * A link on any site sends a GET with the session's cookie. So one that acts needs the header too,
 * but only from a browser: scripts were told that no GET does.
 */
function needsXsrfToken({ method, headers }: FastifyRequest, { acts }: Endpoint): boolean {
  if (method !== 'GET' && method !== 'HEAD') return true
  return acts === true && 'sec-fetch-site' in headers
}

/** What an open tab asks for by itself must not keep an idle session alive. */
function isBackground({ method, headers, routeOptions }: FastifyRequest): boolean {
  const path = routeOptions.url ?? ''
  if (path === reportLoadError.path) return true
  return (
    method === 'GET' &&
    ('x-berth-background' in headers || path.endsWith('/state') || path === streamEvents.path)
  )
}
