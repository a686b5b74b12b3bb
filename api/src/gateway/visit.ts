import { setTimeout as sleep } from 'node:timers/promises'
import {
  type ConsoleEnding,
  type ConsoleType,
  type CotermConsole,
  openCotermConsole,
  releaseCotermConsole,
  renewCotermConsole,
} from '@berth/contracts'
import type { WebSocket } from 'ws'
import type { ConsolePass } from '../drivers/console-passes.ts'
import { DriverError } from '../drivers/driver.ts'
import { openWithPass } from '../drivers/proxmox/console-passes.ts'
import { isUserInput } from '../features/consoles/input.ts'
import { BERTH_DIALECT, type Dialect, hangUp, relay } from '../features/consoles/relay.ts'
import { endingOf, isNodeFailure, KINDS } from '../features/consoles/driver-terms.ts'
import type { ViewerClaims } from '../features/coterms/viewer-token.ts'
import type { Logger } from '../log.ts'
import { DEFAULT_TIMING } from '../timing.ts'
import { type PanelClient, PanelError } from './panel-client.ts'

const { nodeRequest, consoleKeepalive } = DEFAULT_TIMING
/** The panel asks the node several things before it answers. */
const OPENING_MS = 3 * nodeRequest
/** A console outlasts a restart of the panel, but stays no longer than this without its word. */
const LONGEST_UNCONFIRMED_MS = 3 * consoleKeepalive
const RETRY_MS = 1000
const RELEASE_MS = 3000

export interface Visit {
  panel: PanelClient
  log: Logger
  viewer: WebSocket
  claims: ViewerClaims
  dialect: Dialect
  /** Aborts when the gateway shuts down. */
  stopping: AbortSignal
}

/** One viewer's console, from the token to the close. Gives the reason to hang up with. */
export async function hostVisit(visit: Visit): Promise<ConsoleEnding> {
  const { panel, log, viewer, claims, stopping } = visit
  const leaving = new AbortController()
  viewer.once('close', () => leaving.abort())
  let consoleId: number | undefined
  try {
    const params = { server: claims.server_uuid }
    const body = { type: claims.console_type, ticket: claims.jti }
    // Not cut short when the viewer leaves: only the reply tells which console to release.
    const { data } = await panel.call(openCotermConsole, { params, body }, OPENING_MS, stopping)
    consoleId = data.console_id
    if (!leaving.signal.aborted) await connect(visit, data, leaving.signal)
    return 'dropped'
  } catch (error) {
    if (!(error instanceof PanelError || isNodeFailure(error))) throw error
    log.warn({ server: claims.server_uuid, cause: error.message }, 'a console did not open')
    if (error instanceof PanelError) return endingOfRefusal(error)
    return error instanceof DriverError ? endingOf(error) : 'unavailable'
  } finally {
    leaving.abort()
    if (consoleId !== undefined) await release(panel, consoleId)
  }
}

async function connect(visit: Visit, granted: CotermConsole, leaving: AbortSignal): Promise<void> {
  const { log, viewer, claims, dialect } = visit
  const console = await openWithPass(passOf(granted, claims.console_type), nodeRequest, leaving)
  log.info({ server: claims.server_uuid, type: claims.console_type }, 'opened a console')
  void renewUntilEnded(visit, granted.console_id, leaving).then((ending) => {
    hangUp(viewer, ending)
    console.close()
  })
  await relay(viewer, console, consoleKeepalive, dialect)
}

/** The panel holds each request until the console must close, or for one keepalive. */
async function renewUntilEnded(
  { panel, log, viewer, claims, dialect }: Visit,
  consoleId: number,
  leaving: AbortSignal,
): Promise<ConsoleEnding> {
  let hasInput = false
  viewer.on('message', (message: Buffer) => {
    // Proxmox's terminal sends "2" by itself, as a keepalive.
    const isKeepalive = dialect !== BERTH_DIALECT && message.length === 1
    hasInput ||= !isKeepalive && isUserInput(claims.console_type, message)
  })
  let giveUpAt = Date.now() + LONGEST_UNCONFIRMED_MS
  while (!leaving.aborted && Date.now() < giveUpAt) {
    const pause = sleep(RETRY_MS, undefined, { signal: leaving }).catch(() => {})
    const hadInput: boolean = hasInput
    const parts = { params: { console: consoleId }, body: { has_input: hadInput } }
    hasInput = false
    try {
      const { data } = await panel.call(renewCotermConsole, parts, giveUpAt - Date.now(), leaving)
      if (data.ending !== null) return asEnding(data.ending)
      giveUpAt = Date.now() + LONGEST_UNCONFIRMED_MS
    } catch (error) {
      if (!(error instanceof PanelError && error.mayPass)) return 'gateway_unavailable'
      hasInput ||= hadInput
    }
    await pause
  }
  if (!leaving.aborted) log.warn('closing a console whose access the panel does not confirm')
  return 'dropped'
}

/** If the panel does not hear of it, the console's lease runs out within a minute. */
async function release(panel: PanelClient, console: number): Promise<void> {
  await panel.call(releaseCotermConsole, { params: { console } }, RELEASE_MS).catch(() => {})
}

function endingOfRefusal({ status, code }: PanelError): ConsoleEnding {
  if (code === 'not_found') return 'bad_ticket'
  const isAboutConsole = status !== null && [403, 409, 429, 503].includes(status)
  return isAboutConsole && code ? asEnding(code) : 'gateway_unavailable'
}

/** A newer panel may have reasons that this gateway does not know. A close has room for 123 bytes. */
function asEnding(reason: string): ConsoleEnding {
  return /^[a-z_]{1,64}$/.test(reason) ? (reason as ConsoleEnding) : 'unavailable'
}

function passOf(granted: CotermConsole, type: ConsoleType): ConsolePass {
  const { port, ticket, password = ticket } = granted
  return {
    host: granted.node_fqdn,
    port: granted.node_port,
    fingerprint: granted.node_tls_fingerprint,
    nodeName: granted.node_pve_name,
    vmid: granted.vmid,
    kind: KINDS[type],
    user: `${granted.username}@${granted.realm_type}`,
    login: granted.pve_auth_cookie,
    listener: { port, ticket, password },
  }
}
