/** Who is asking: the API token, or a user who has logged in and shows the cookie. */
import { AsyncLocalStorage } from 'node:async_hooks'
import type { IncomingMessage } from 'node:http'
import { HOUR } from '../durations.ts'
import type { User } from './access-state.ts'
import { TOKEN_ID } from './inventory.ts'
import { Refusal } from './refusal.ts'
import type { ApiRequest } from './router.ts'
import type { Simulation } from './simulation.ts'

const LOGIN_LIFETIME_MS = 2 * HOUR
const CONSOLE_PATH = /^\/nodes\/[^/]+\/qemu\/(\d+)\/(vncproxy|termproxy|vncwebsocket)$/

export type Caller = 'token' | 'visitor' | User

const current = new AsyncLocalStorage<Caller>()

/** Null is answered with 401. */
export function authenticate(
  simulation: Simulation,
  { headers }: IncomingMessage,
  { method, path }: ApiRequest,
): Caller | null {
  if (method === 'POST' && path === '/access/ticket') return 'visitor'
  if (headers.authorization === `PVEAPIToken=${TOKEN_ID}=${simulation.state.secret}`) return 'token'

  const cookie = /(?:^|;\s*)PVEAuthCookie=([^;]+)/.exec(headers.cookie ?? '')?.[1]
  const ticket = decodeURIComponent(cookie ?? '')
  const user = activeUser(simulation, ticket.split(':')[1] ?? '')
  const login = user?.logins.find((candidate) => candidate.ticket === ticket)
  if (!user || !login || simulation.now() - login.issuedAt > LOGIN_LIFETIME_MS) return null
  return method === 'GET' || headers.csrfpreventiontoken === login.csrf ? user : null
}

export function activeUser(simulation: Simulation, userid: string): User | undefined {
  const user = simulation.state.access.users.find((candidate) => candidate.userid === userid)
  return user?.expire === 0 || (user && user.expire * 1000 > simulation.now()) ? user : undefined
}

/** Of all that a user might be granted, only consoles are simulated. The rest is refused. */
export function serveAs<T>(
  simulation: Simulation,
  caller: Caller,
  { path }: ApiRequest,
  serve: () => T,
): T {
  if (typeof caller !== 'string') {
    const vmid = CONSOLE_PATH.exec(path)?.[1]
    const { roles } = simulation.state.access
    const isGranted = caller.grants.some(
      (grant) => grant.path === `/vms/${vmid}` && roles[grant.role]?.includes('VM.Console'),
    )
    const detail = vmid ? ` (/vms/${vmid}, VM.Console)` : ''
    if (!isGranted) throw new Refusal(`Permission check failed${detail}`, 403)
  }
  return current.run(caller, serve)
}

/** For the request that is being served. */
export function callerId(): string {
  const caller = current.getStore()
  return typeof caller === 'object' ? caller.userid : TOKEN_ID
}
