import { setMaxListeners } from 'node:events'
import { setImmediate as nextLoop } from 'node:timers/promises'
import { secretsIn } from '@berth/deploy/secrets'
import { Pool } from 'undici'
import * as v from 'valibot'
import { type Connection, DriverError } from '../driver.ts'
import type { ConsoleSocket } from './console-socket.ts'
import { dialSocket } from './dial.ts'
import { failureOf, LARGEST_REPLY_MIB } from './failures.ts'
import { fenced } from './fenced.ts'
import { quote, type Reply, refusalOf } from './refusals.ts'
import { authorityOf, openVerifiedSocket } from './tls.ts'

/** Short, so that the node does not close an idle connection just as a write goes out on it. */
const KEEP_ALIVE_MS = 2000

type Method = 'GET' | 'POST' | 'PUT' | 'DELETE'

/** Undefined values are left out. */
export type Parameters = Record<string, string | number | boolean | undefined>

/** Sends single requests to the Proxmox API. It neither retries nor follows redirects. */
export class Client {
  readonly connection: Connection
  readonly #closing = new AbortController()
  #pool: Pool | undefined

  constructor(connection: Connection) {
    this.connection = connection
    setMaxListeners(0, this.#closing.signal)
  }

  get nodePath(): string {
    return `/nodes/${encodeURIComponent(this.connection.nodeName)}`
  }

  vmPath(vmid: number): string {
    return `${this.nodePath}/qemu/${vmid}`
  }

  /** `credentials` are headers to send in place of the API token. */
  async request<Data>(
    method: Method,
    path: string,
    data: v.GenericSchema<unknown, Data>,
    parameters: Parameters = {},
    credentials: Record<string, string> = this.#token(),
  ): Promise<Data> {
    const isWrite = method !== 'GET'
    const secrets = [
      this.connection.secret,
      String(parameters.cipassword ?? parameters.password ?? ''),
      ...(typeof parameters.url === 'string' ? secretsIn(parameters.url) : []),
    ]
    const exchange = this.#exchange(method, path, formOf(parameters), credentials)
    const reply = await exchange.catch((error: unknown) => {
      throw failureOf(this.connection, error, isWrite, secrets)
    })
    if (reply.status !== 200) throw refusalOf(reply, isWrite, secrets)

    const parsed = v.safeParse(v.object({ data }), reply.body)
    if (parsed.success) return parsed.output.data
    const place = v.getDotPath(parsed.issues[0]) ?? 'the body'
    throw new DriverError(
      isWrite ? 'outcome_unknown' : 'refused',
      `The reply to ${method} ${path} is not what Proxmox VE sends (at ${quote(place, secrets)}).`,
    )
  }

  /** Checked and authorised as a request is. It lasts until either side, or the client, closes. */
  async openSocket(path: string, parameters: Parameters): Promise<ConsoleSocket> {
    return dialSocket(this.connection, this.#closing.signal, {
      path: `${path}?${formOf(parameters)}`,
      headers: this.#token(),
      secrets: [this.connection.secret, String(parameters.vncticket)],
    })
  }

  async close(): Promise<void> {
    this.#closing.abort()
    await this.#pool?.destroy()
  }

  async #exchange(
    method: Method,
    path: string,
    form: string,
    credentials: Record<string, string>,
  ): Promise<Reply> {
    // Proxmox answers 501 to a body on GET or DELETE.
    const hasBody = method === 'POST' || method === 'PUT'
    const pool = method === 'GET' ? this.#openPool() : fenced(this.#openPool())
    const response = await pool.request({
      method,
      path: `/api2/json${path}${hasBody || form === '' ? '' : `?${form}`}`,
      headers: {
        ...credentials,
        ...(hasBody && { 'content-type': 'application/x-www-form-urlencoded' }),
      },
      body: hasBody ? form : null,
      signal: AbortSignal.timeout(this.connection.deadlineMs),
    })
    const body = jsonOf(await response.body.text())
    // Only then is the connection free. A request that came sooner would open a second one.
    await nextLoop()
    return { status: response.statusCode, reason: response.statusText, body }
  }

  #openPool(): Pool {
    if (this.#closing.signal.aborted) throw new DriverError('unreachable', 'The driver is closed.')
    const origin = `https://${authorityOf(this.connection.host, this.connection.port)}`
    if (!URL.parse(origin)) throw new DriverError('unreachable', `${origin} is not an address.`)
    this.#pool ??= new Pool(origin, {
      connect: (_, done) => {
        openVerifiedSocket(this.connection, this.#closing.signal).then(
          (socket) => done(null, socket),
          (error: Error) => done(error, null),
        )
      },
      keepAliveTimeout: KEEP_ALIVE_MS,
      keepAliveMaxTimeout: KEEP_ALIVE_MS,
      maxResponseSize: LARGEST_REPLY_MIB * 2 ** 20,
    })
    return this.#pool
  }

  #token(): Record<string, string> {
    const token = `${this.connection.tokenId}=${this.connection.secret}`
    if (/^[!-~]+$/.test(token)) return { authorization: `PVEAPIToken=${token}` }
    throw new DriverError('denied', 'The API token has a space or a character outside ASCII.')
  }
}

export function formOf(parameters: Parameters): string {
  const form = new URLSearchParams()
  for (const [name, value] of Object.entries(parameters)) {
    if (value !== undefined) form.set(name, String(typeof value === 'boolean' ? +value : value))
  }
  return form.toString()
}

function jsonOf(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    return undefined
  }
}
