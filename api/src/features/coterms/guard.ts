import type { FastifyReply, FastifyRequest } from 'fastify'
import { bearerTokenIn, isSameSecret } from '../../http/bearer.ts'
import { badRequest, Refusal } from '../../http/refusals.ts'
import type { Services } from '../../services.ts'
import { type CotermRow, coterms } from './store.ts'

const admitted = new WeakMap<FastifyRequest, CotermRow>()

/** Admits coterms alone. It reads no cookie, and so needs no XSRF check. */
export function cotermGuard({
  db,
  installation,
}: Services): (request: FastifyRequest, reply: FastifyReply) => Promise<void> {
  return async (request, reply) => {
    reply.header('cache-control', 'no-store')
    const bearer = bearerTokenIn(request.headers)
    if (bearer === undefined) throw unknownCoterm()
    const [, id, token] = /^([!-{}~]+)\|([!-{}~]+)$/.exec(bearer) ?? []
    if (!id || !token) throw badRequest('The bearer token must have the form token_id|token.')
    const coterm = await coterms(db).where('token_id', '=', id).executeTakeFirst()
    if (!coterm || !isSameSecret(token, installation.vault.open(coterm.sealed_token))) {
      throw unknownCoterm()
    }
    admitted.set(request, coterm)
  }
}

/** The coterm that made this request. */
export function callerOf(request: FastifyRequest): CotermRow {
  const coterm = admitted.get(request)
  if (!coterm) throw unknownCoterm()
  return coterm
}

function unknownCoterm(): Refusal {
  const body = {
    message: "This needs a coterm's token, as a bearer token.",
    code: 'unknown_coterm',
  }
  return new Refusal(401, body, { 'www-authenticate': 'Bearer' })
}
