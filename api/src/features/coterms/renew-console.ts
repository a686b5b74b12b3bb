import type { ConsoleEnding } from '@berth/contracts'
import { type Database, NOW } from '../../database/database.ts'
import type { Services } from '../../services.ts'
import { concernsConsole, reasonToClose } from '../consoles/standing.ts'
import { type ConsoleRow, releaseConsole, renewConsole } from '../consoles/store.ts'
import type { ChangeFeed } from '../events/change-feed.ts'
import { findServer } from '../servers/store.ts'
import { findSession, keepAlive } from '../sessions/store.ts'
import { revokeIn } from './passes.ts'
import { type CotermRow, cotermOfNode } from './store.ts'

/**
 * A coterm keeps one of these requests waiting for each console, so that a suspension closes it as
 * promptly as one that the panel relays. Any process can answer, through any proxy.
 */
export async function renewAndWait(
  { db, timing }: Services,
  feed: ChangeFeed,
  coterm: CotermRow,
  { id, hasInput }: { id: number; hasInput: boolean },
): Promise<ConsoleEnding | null> {
  const row = await heldBy(db, coterm, id)
  const server = row && (await findServer(db, row.server_id))
  // Its row goes with the user's session, so that is the likely cause.
  if (!row || !server) return 'signed_out'
  if (!row.is_leased) return 'dropped'

  // The coterm has connected by now, so its login has served its purpose.
  await revokeIn(db, id, 0)
  await renewConsole(db, id)
  const session = hasInput && (await findSession(db, { id: row.session_id }))
  if (session) await keepAlive(db, session, row.ip)

  let isOver = false
  let wake = (): void => {}
  function end(): void {
    isOver = true
    wake()
  }
  const timer = setTimeout(end, timing.consoleKeepalive)
  const unsubscribe = feed.subscribe({
    onChange(change): void {
      if (change.resource === 'coterm' || concernsConsole(change, row.user_id, server.uuid)) wake()
    },
    onEnd: end,
  })
  try {
    while (true) {
      // Made before the check, so that no change can fall between the two.
      const woken = new Promise<void>((resolve) => (wake = resolve))
      const ending = await standingOf(db, coterm, row, server.node_id)
      if (ending || isOver) return ending
      await woken
    }
  } finally {
    clearTimeout(timer)
    unsubscribe()
  }
}

/** Safe to repeat, and does nothing for another coterm's console. */
export async function release(db: Database, coterm: CotermRow, id: number): Promise<void> {
  if (!(await heldBy(db, coterm, id))) return
  await releaseConsole(db, id)
  await revokeIn(db, id, 0)
}

function heldBy(
  db: Database,
  coterm: CotermRow,
  id: number,
): Promise<(ConsoleRow & { is_leased: unknown }) | undefined> {
  return db.query
    .selectFrom('consoles')
    .selectAll()
    .select((is) => is('expires_at', '>', NOW).as('is_leased'))
    .where((is) => is.and({ id, coterm_id: coterm.id }))
    .where('owner_id', 'is not', null)
    .executeTakeFirst()
}

async function standingOf(
  db: Database,
  coterm: CotermRow,
  row: ConsoleRow,
  nodeId: number,
): Promise<ConsoleEnding | null> {
  const session = await findSession(db, { id: row.session_id })
  if (!session || row.owner_id === null) return 'signed_out'
  const user = { ...session.user, root_admin: row.by_admin }
  const actor = { id: session.userId, user, sessionId: session.id, ip: row.ip }
  const ending = await reasonToClose(db, actor, { id: row.server_id, user_id: row.owner_id })
  // The page reconnects, by whichever way the node now has.
  const isStillItsOwn = (await cotermOfNode(db, nodeId))?.token_id === coterm.token_id
  return ending ?? (isStillItsOwn ? null : 'dropped')
}
