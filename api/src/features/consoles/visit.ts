import { once } from 'node:events'
import type { ConsoleEnding } from '@berth/contracts'
import type { WebSocket } from 'ws'
import type { OpenConsole } from '../../drivers/consoles.ts'
import type { Services } from '../../services.ts'
import { record } from '../activity/store.ts'
import type { ChangeFeed } from '../events/change-feed.ts'
import { countActor } from '../limits/rated.ts'
import type { RequestRates } from '../limits/request-rates.ts'
import { machineOf } from '../servers/machine-ref.ts'
import { type ServerRow, serverRow } from '../servers/store.ts'
import type { SessionActor } from '../sessions/actor.ts'
import { findSession, keepAlive } from '../sessions/store.ts'
import { isUserInput } from './input.ts'
import { hangUp, relay } from './relay.ts'
import { concernsConsole, reasonToClose } from './standing.ts'
import { type ConsoleRow, redeemTicket, releaseConsole, renewConsole } from './store.ts'
import { endingOf, isNodeFailure, KINDS } from './driver-terms.ts'

export interface Credentials {
  sessionToken: string
  ticket: string
  serverUuid: string
}

interface Visit {
  services: Services
  viewer: WebSocket
  actor: SessionActor
  server: ServerRow
  row: ConsoleRow
}

/** One viewer's console, from the ticket to the close. Gives the reason to hang up with. */
export async function hostVisit(
  services: Services,
  { feed, rates }: { feed: ChangeFeed; rates: RequestRates },
  viewer: WebSocket,
  { sessionToken, ticket, serverUuid }: Credentials,
): Promise<ConsoleEnding> {
  const { db } = services
  const session = await findSession(db, { token: sessionToken })
  if (!session) return 'signed_out'
  const { userId, user, id: sessionId } = session
  const isWithinRate = await countActor(rates, { id: userId, user }).then(
    () => true,
    () => false,
  )
  if (!isWithinRate) return 'too_many'
  const row = await redeemTicket(db, ticket, { sessionId, serverUuid })
  if (typeof row === 'string') return row

  let stopWatching: (() => Promise<unknown>) | undefined
  try {
    const actor = { id: userId, user, sessionId, ip: row.ip }
    const visit = { services, viewer, actor, row, server: await serverRow(db, row.server_id) }
    // Watching comes first, so that no change can fall between it and the first check.
    stopWatching = watch(visit, feed)
    const ending = (await reasonToClose(db, actor, visit.server)) ?? (await connect(visit))
    // A suspension also stops the VM, and is the better explanation.
    return (await reasonToClose(db, actor, visit.server)) ?? ending
  } finally {
    await stopWatching?.()
    await releaseConsole(db, row.id)
  }
}

async function connect({ services, viewer, actor, server, row }: Visit): Promise<ConsoleEnding> {
  const { db, drivers, installation, timing, log } = services
  const machine = machineOf(installation, server)
  const kind = KINDS[row.type]
  try {
    const opening = drivers
      .forNode(server.node_id)
      .then(({ consoles }) => consoles.open(machine, kind))
    const console = await unlessViewerLeaves(viewer, opening)
    if (!console) return 'dropped'
    const summary = `Opened the ${kind} console`
    await Promise.all([
      relay(viewer, console, timing.consoleKeepalive),
      db.transaction(() => record(db, actor, { event: 'server.console', summary, server })),
    ])
    return 'dropped'
  } catch (error) {
    if (!isNodeFailure(error)) throw error
    log.warn({ server: server.uuid, kind, cause: error.message }, 'a console did not open')
    return endingOf(error)
  }
}

/** A slow node must not hold a departed viewer's place, or the panel's exit. */
async function unlessViewerLeaves(
  viewer: WebSocket,
  opening: Promise<OpenConsole>,
): Promise<OpenConsole | null> {
  const left =
    viewer.readyState === viewer.CLOSED ? null : once(viewer, 'close').then(noConsole, noConsole)
  const console = await Promise.race([opening, left])
  if (!console) void opening.then((late) => late.close(), noConsole)
  return console
}

function noConsole(): null {
  return null
}

/** Hangs up as soon as any process announces a change that forbids the console. */
function watch(
  { services: { db, timing, log }, viewer, actor, server, row }: Visit,
  feed: ChangeFeed,
): () => Promise<unknown> {
  let chores = Promise.resolve()
  function enqueue(chore: () => Promise<void>): void {
    chores = chores.then(chore).catch((err: unknown) => {
      log.warn({ err }, 'closing a console whose access cannot be checked')
      hangUp(viewer, 'dropped')
    })
  }

  async function check(): Promise<void> {
    const ending = await reasonToClose(db, actor, server)
    if (ending) hangUp(viewer, ending)
  }

  let hasInput = false
  viewer.on('message', (message: Buffer) => (hasInput ||= isUserInput(row.type, message)))
  /** Nobody announces that a session has expired. Using a console keeps it from idling. */
  async function renew(): Promise<void> {
    const session = hasInput && (await findSession(db, { id: actor.sessionId }))
    hasInput = false
    if (session) await keepAlive(db, session, actor.ip)
    await renewConsole(db, row.id)
    await check()
  }

  const timer = setInterval(enqueue, timing.consoleKeepalive, renew)
  const unsubscribe = feed.subscribe({
    onChange(change): void {
      if (concernsConsole(change, actor.id, server.uuid)) enqueue(check)
    },
    onEnd: () => hangUp(viewer, 'dropped'),
  })
  return () => {
    clearInterval(timer)
    unsubscribe()
    return chores
  }
}
