/** A pass is a Proxmox user whose only right is VM.Console on one VM. */
import { randomBytes } from 'node:crypto'
import * as v from 'valibot'
import type { ConsolePass, ConsolePasses } from '../console-passes.ts'
import type { OpenConsole } from '../consoles.ts'
import { DriverError, hasFault } from '../driver.ts'
import { type Client, formOf } from './client.ts'
import { Listener, logIn, proxyFor } from './consoles.ts'
import { dialSocket } from './dial.ts'
import { problemAt } from './privileges.ts'

const REALM = 'pve'
const ROLE = 'BerthConsole'
/** With `User.Modify` on this group alone, the token cannot touch the cluster's other users. */
const GROUP = 'berth-consoles'

const Login = v.object({ ticket: v.string(), CSRFPreventionToken: v.string() })
const Users = v.array(v.object({ userid: v.string() }))
const Roles = v.array(v.object({ roleid: v.string(), privs: v.optional(v.string(), '') }))

export function consolePassesOf(client: Client): ConsolePasses {
  return {
    async grant(machine, kind, name, expiresAt): Promise<ConsolePass> {
      const { vmid } = machine
      const proxy = await proxyFor(client, machine, kind)
      // The role is the operator's to edit, and a gateway would get all that is in it.
      const problem = await roleProblem(client)
      if (problem) throw new DriverError('refused', problem)

      const user = `${name}@${REALM}`
      const login = await addUser(client, user, vmid, expiresAt)
      const asUser = { ...cookieOf(login.ticket), csrfpreventiontoken: login.CSRFPreventionToken }
      const listener = await client.request('POST', proxy.path, Listener, proxy.parameters, asUser)
      const { host, port, fingerprint, nodeName } = client.connection
      return { host, port, fingerprint, nodeName, vmid, kind, user, login: login.ticket, listener }
    },

    async revoke(name): Promise<void> {
      const user = `${name}@${REALM}`
      try {
        await client.request('DELETE', `/access/users/${encodeURIComponent(user)}`, v.unknown())
      } catch (error) {
        if (!hasFault(error, 'denied', 'refused')) throw error
        // A user who does not exist is in no group, so the refusal alone proves nothing.
        const users = await client.request('GET', '/access/users', Users)
        if (users.some(({ userid }) => userid === user)) throw error
      }
    },

    async problems(): Promise<string[]> {
      const problems = await Promise.all([
        roleProblem(client),
        problemAt(client, `/access/realm/${REALM}`, ['Realm.AllocateUser']),
        problemAt(client, `/access/groups/${GROUP}`, ['User.Modify']),
      ])
      return problems.filter((problem) => problem !== null)
    },
  }
}

/** The gateway's side. It has no API token, and needs none. */
export async function openWithPass(
  pass: ConsolePass,
  deadlineMs: number,
  closing: AbortSignal,
): Promise<OpenConsole> {
  const { nodeName, vmid, kind, user, login, listener } = pass
  const query = formOf({ port: listener.port, vncticket: listener.ticket })
  const socket = await dialSocket({ ...pass, deadlineMs }, closing, {
    path: `/nodes/${encodeURIComponent(nodeName)}/qemu/${vmid}/vncwebsocket?${query}`,
    headers: cookieOf(login),
    secrets: [login, listener.ticket],
  })
  return logIn(socket, kind, { ...listener, user }, deadlineMs)
}

async function addUser(
  client: Client,
  user: string,
  vmid: number,
  expiresAt: Date,
): Promise<v.InferOutput<typeof Login>> {
  // Nobody ever sees it: the gateway gets only the ticket of this one login.
  const password = randomBytes(24).toString('hex')
  await client.request('POST', '/access/users', v.unknown(), {
    userid: user,
    password,
    groups: GROUP,
    expire: Math.ceil(expiresAt.getTime() / 1000),
    comment: `Berth made this user for one console of VM ${vmid}, and removes it again.`,
  })
  await client.request('PUT', '/access/acl', v.unknown(), {
    path: `/vms/${vmid}`,
    roles: ROLE,
    users: user,
    propagate: false,
  })
  return client
    .request('POST', '/access/ticket', Login, { username: user, password }, {})
    .catch((error: unknown) => {
      if (!hasFault(error, 'denied')) throw error
      const causes = `Check the node's clock, and that the realm ${REALM} asks for no second factor.`
      throw new DriverError('refused', `The node did not let ${user} log in. ${causes}`)
    })
}

async function roleProblem(client: Client): Promise<string | null> {
  const roles = await client.request('GET', '/access/roles', Roles)
  const role = roles.find(({ roleid }) => roleid === ROLE)
  if (!role) {
    return `A coterm needs the role ${ROLE} and the group ${GROUP}. Run: pveum role add ${ROLE} --privs VM.Console && pveum group add ${GROUP}`
  }
  if (role.privs === 'VM.Console') return null
  return `The role ${ROLE} must hold VM.Console and nothing else. Run: pveum role modify ${ROLE} --privs VM.Console`
}

function cookieOf(ticket: string): Record<string, string> {
  return { cookie: `PVEAuthCookie=${encodeURIComponent(ticket)}` }
}
