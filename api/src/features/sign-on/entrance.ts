import { SIGN_ON_PAGE } from '@berth/contracts'
import type { FastifyInstance, FastifyRequest } from 'fastify'
import type { Database } from '../../database/database.ts'
import { Refusal } from '../../http/refusals.ts'
import type { Web } from '../../web/index.ts'
import { record } from '../activity/store.ts'
import { networkOf } from '../limits/network.ts'
import type { SessionCookies } from '../sessions/cookies.ts'
import { identify } from '../sessions/guard.ts'
import type { Visit } from '../sessions/sign-in.ts'
import { Throttle } from '../sessions/throttle.ts'
import { redeemLink, VoidLink } from './redeem.ts'

/** The address that a billing system sends a browser to. It answers with a redirect, or a page. */
export function serveSignOn(
  app: FastifyInstance,
  db: Database,
  cookies: SessionCookies,
  web: Web,
): void {
  const voidLinks = new Throttle(db, 'sign-on', { remembersRefusals: true })

  async function redeem(visit: Visit): Promise<string> {
    try {
      return await redeemLink(db, cookies, visit, tokenIn(visit.request))
    } catch (error) {
      if (error instanceof VoidLink) {
        const { ip } = visit.request
        // Only these are counted, so that nobody can lock out the others at their address.
        await voidLinks.count(networkOf(ip))
        const entry = { event: 'session.login', userId: error.userId, failed: true }
        await record(db, { ip }, { ...entry, summary: 'Sign-in with a void link' })
      }
      throw error
    }
  }

  app.get(SIGN_ON_PAGE, async (request, reply) => {
    reply.headers({ 'cache-control': 'no-store', 'referrer-policy': 'no-referrer' })
    // A link checker must not spend the token, or learn whether it is good.
    if (request.method === 'HEAD') return reply.code(204).send()
    const actor = await identify(db, cookies, request)
    try {
      return await reply.redirect(await redeem({ actor, request, reply }))
    } catch (error) {
      if (!(error instanceof Refusal && request.headers.accept?.includes('text/html'))) throw error
      return web.sendPage(request, reply.code(error.status).headers(error.headers))
    }
  })
}

function tokenIn({ url }: FastifyRequest): string {
  return new URLSearchParams(url.split('?')[1]).get('token')?.trim() ?? ''
}
