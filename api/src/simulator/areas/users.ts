import { randomBytes } from 'node:crypto'
import * as v from 'valibot'
import type { User } from '../access-state.ts'
import { activeUser } from '../callers.ts'
import { Flag, integer } from '../parameters.ts'
import { invalid, Refusal } from '../refusal.ts'
import { route, shuffled } from '../router.ts'
import type { Simulation } from '../simulation.ts'

/** The token holds these too, but `User.Modify` only on the groups that exist. */
export const USER_PRIVILEGES = ['Realm.AllocateUser', 'User.Modify']

const UserId = v.pipe(
  v.string(),
  v.maxLength(64),
  v.regex(/^[^\s:/]+@pve$/, 'invalid format - value does not look like a valid user name'),
)
const List = v.pipe(
  v.string(),
  v.transform((list) => list.split(/[,;\s]+/).filter(Boolean)),
)

export const userRoutes = [
  route('GET /access/roles', {}, ({ state }) =>
    shuffled(
      Object.entries(state.access.roles).map(([roleid, privileges]) => ({
        roleid,
        privs: privileges.join(','),
        special: Number(/^(PVE|NoAccess)/.test(roleid)),
      })),
    ),
  ),

  route('GET /access/users', {}, (simulation) => {
    const visible = simulation.can('User.Modify') ? simulation.state.access.users : []
    return shuffled(visible.map(({ userid, expire }) => ({ userid, expire, enable: 1 })))
  }),

  route(
    'POST /access/users',
    {
      userid: UserId,
      password: v.pipe(v.string(), v.minLength(8), v.maxLength(64)),
      groups: v.optional(List, ''),
      expire: v.optional(integer(0), '0'),
      comment: v.optional(v.string()),
    },
    (simulation, { userid, password, groups, expire }) => {
      const { access } = simulation.state
      requireUserRights(simulation, groups)
      const unknown = groups.find((group) => !access.groups.includes(group))
      if (unknown) throw new Refusal(`create user failed: no such group '${unknown}'`)
      if (findUser(simulation, userid)) {
        throw new Refusal(`create user failed: user '${userid}' already exists`)
      }
      access.users.push({ userid, password, groups, expire, grants: [], logins: [] })
    },
  ),

  route('DELETE /access/users/{userid}', { userid: UserId }, (simulation, { userid }) => {
    const { access } = simulation.state
    const user = findUser(simulation, userid)
    if (!user) throw new Refusal(`no such user ('${userid}')`)
    requireUserRights(simulation, user.groups)
    access.users = access.users.filter((other) => other !== user)
  }),

  route(
    'PUT /access/acl',
    { path: v.string(), roles: List, users: List, propagate: v.optional(Flag) },
    (simulation, { path, roles, users }) => {
      // Below /vms, this privilege stands in for Permissions.Modify, which the token lacks.
      if (!/^\/vms\/\d+$/.test(path)) {
        throw new Refusal(`Permission check failed (${path}, Permissions.Modify)`, 403)
      }
      simulation.require(path, 'VM.Allocate')
      simulation.requireQuorum()
      for (const role of roles) {
        const privileges = simulation.state.access.roles[role]
        if (!privileges) throw new Refusal(`ACL update failed: role '${role}' does not exist`)
        if (!privileges.every((privilege) => simulation.can(privilege))) {
          throw invalid({ role: `Cannot add role '${role}' - requires superset of privileges.` })
        }
        for (const userid of users) {
          const user = findUser(simulation, userid)
          if (!user) throw new Refusal(`ACL update failed: user '${userid}' does not exist`)
          user.grants.push({ path, role })
        }
      }
    },
  ),

  route(
    'POST /access/ticket',
    { username: v.string(), password: v.string() },
    (simulation, { username, password }) => {
      const user = activeUser(simulation, username)
      if (user?.password !== password) throw new Refusal('authentication failure', 401)
      const issuedAt = simulation.now()
      const stamp = Math.floor(issuedAt / 1000)
        .toString(16)
        .toUpperCase()
      const ticket = `PVE:${username}:${stamp}::${randomBytes(256).toString('base64')}`
      const csrf = `${stamp}:${randomBytes(32).toString('base64')}`
      user.logins.push({ ticket, csrf, issuedAt })
      return { username, ticket, CSRFPreventionToken: csrf, cap: {} }
    },
  ),
]

function findUser({ state }: Simulation, userid: string): User | undefined {
  return state.access.users.find((user) => user.userid === userid)
}

function requireUserRights(simulation: Simulation, groups: string[]): void {
  simulation.require('/access/realm/pve', 'Realm.AllocateUser')
  if (groups.length === 0) throw new Refusal('Permission check failed', 403)
  for (const group of groups) simulation.require(`/access/groups/${group}`, 'User.Modify')
  simulation.requireQuorum()
}
