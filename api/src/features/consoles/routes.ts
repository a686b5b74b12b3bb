import { createConsoleSession } from '@berth/contracts'
import { type Route, route } from '../../http/route.ts'
import type { Services } from '../../services.ts'
import { cotermOfNode } from '../coterms/store.ts'
import { signViewerToken } from '../coterms/viewer-token.ts'
import { serverFor } from '../servers/access.ts'
import { requireNode } from '../servers/with-server.ts'
import { socketPathOf } from './sockets.ts'
import { issueTicket } from './store.ts'

export function consoleRoutes({ db, installation }: Services): Route[] {
  return [
    route(createConsoleSession, async ({ actor, params, body: { type } }) => {
      const server = await serverFor(db, actor, params.server, 'operate')
      await requireNode(db, server)
      const coterm = await cotermOfNode(db, server.node_id)
      const wish = { server_id: server.id, type, coterm_id: coterm?.id }
      const { ticket, expiresAt } = await issueTicket(db, actor, wish)
      const direct = {
        ticket,
        path: socketPathOf(server.uuid),
        expires_at: expiresAt.toISOString(),
      }
      if (!coterm) return { data: direct }

      const { is_tls_enabled, fqdn, port, software, sealed_token } = coterm
      const claims = { server_uuid: server.uuid, console_type: type, jti: ticket }
      const token = await signViewerToken(installation.vault.open(sealed_token), claims)
      return { data: { is_tls_enabled, fqdn, port, token, software, ...direct } }
    }),
  ]
}
