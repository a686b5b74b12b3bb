import { createToken, listTokens, revokeToken } from '@berth/contracts'
import { type Route, route } from '../../http/route.ts'
import type { Services } from '../../services.ts'
import { issueToken, revokeOne } from './rules.ts'
import { tokensPage } from './store.ts'

export function tokenRoutes({ db }: Services): Route[] {
  return [
    route(listTokens, (call) => tokensPage(db, call)),
    route(createToken, async ({ actor, body }) => ({ data: await issueToken(db, actor, body) })),
    route(revokeToken, ({ actor, params }) => revokeOne(db, actor, params.token)),
  ]
}
