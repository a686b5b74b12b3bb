import * as v from 'valibot'
import { rolePrivileges } from '../../drivers/proxmox/role.ts'
import { route } from '../router.ts'

export const accessRoutes = [
  route(
    'GET /access/permissions',
    { path: v.optional(v.string(), '/') },
    (simulation, { path }) => {
      // Everywhere, the role that Berth asks for, and no more.
      const granted = rolePrivileges(simulation.settings.version)
      const held = granted.filter((privilege) => simulation.can(privilege))
      return { [path]: Object.fromEntries(held.map((privilege) => [privilege, 1])) }
    },
  ),
]
