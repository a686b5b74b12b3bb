import {
  confirmUserEmail,
  createUser,
  deleteUser,
  getUser,
  listUsers,
  patchUser,
  updateUser,
} from '@berth/contracts'
import { type Route, route } from '../../http/route.ts'
import type { Services } from '../../services.ts'
import { vouchFor } from './email-claims.ts'
import { addUser, changeUser, removeUser } from './rules.ts'
import { userById, usersPage } from './store.ts'

export function userRoutes(services: Services): Route[] {
  const { db } = services
  return [
    route(listUsers, (call) => usersPage(db, call)),
    route(getUser, async ({ params }) => ({ data: await userById(db, params.user) })),
    route(createUser, async ({ actor, body }) => ({ data: await addUser(services, actor, body) })),
    ...[updateUser, patchUser].map((endpoint) =>
      route(endpoint, async ({ actor, params, body }) => ({
        data: await changeUser(db, actor, params.user, body),
      })),
    ),
    route(confirmUserEmail, ({ actor, params, body }) =>
      vouchFor(db, actor, params.user, body.email),
    ),
    route(deleteUser, ({ actor, params }) => removeUser(db, actor, params.user)),
  ]
}
