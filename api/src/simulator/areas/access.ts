import * as v from 'valibot'
import { rolePrivileges } from '../../drivers/proxmox/role.ts'
import { route } from '../router.ts'
import { USER_PRIVILEGES } from './users.ts'

export const accessRoutes = [
  route(
    'GET /access/permissions',
    { path: v.optional(v.string(), '/') },
    (simulation, { path }) => {
      // Everywhere, the role that Berth asks for, and no more.
      const forCoterms = path.startsWith('/access/') ? USER_PRIVILEGES : []
      const granted = [...rolePrivileges(simulation.settings.version), ...forCoterms]
      const held = granted.filter((privilege) => simulation.can(privilege))
      return { [path]: Object.fromEntries(held.map((privilege) => [privilege, 1])) }
    },
  ),
]
