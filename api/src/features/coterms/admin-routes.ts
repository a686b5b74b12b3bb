import {
  createCoterm,
  deleteCoterm,
  getCoterm,
  listCotermNodes,
  listCoterms,
  listNodes,
  resetCotermToken,
  setCotermNodes,
  updateCoterm,
} from '@berth/contracts'
import * as v from 'valibot'
import { type Route, route } from '../../http/route.ts'
import type { Services } from '../../services.ts'
import { nodesPage } from '../nodes/store.ts'
import { addCoterm, changeCoterm, removeCoterm, resetToken } from './rules.ts'
import { cotermById, cotermsPage } from './store.ts'

export function cotermAdminRoutes(services: Services): Route[] {
  const { db } = services
  return [
    route(listCoterms, (call) => cotermsPage(db, call)),
    route(getCoterm, async ({ params }) => ({ data: await cotermById(db, params.coterm) })),
    route(createCoterm, async ({ actor, body }) => ({
      data: await addCoterm(services, actor, body),
    })),
    route(updateCoterm, async ({ actor, params, body }) => ({
      data: await changeCoterm(db, actor, params.coterm, body),
    })),
    route(deleteCoterm, ({ actor, params }) => removeCoterm(db, actor, params.coterm)),
    route(resetCotermToken, async ({ actor, params }) => ({
      data: await resetToken(services, actor, params.coterm),
    })),
    route(listCotermNodes, async ({ params, query, request }) => {
      const { id } = await cotermById(db, params.coterm)
      const narrowed = v.parse(listNodes.query, { ...query, 'filter[coterm_id]': id })
      return nodesPage(db, { query: narrowed, request })
    }),
    route(setCotermNodes, async ({ actor, params, body }) => ({
      data: await changeCoterm(db, actor, params.coterm, body),
    })),
  ]
}
