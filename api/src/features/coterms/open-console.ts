import type { ConsoleEnding, CotermConsole, openCotermConsole, Parsed } from '@berth/contracts'
import type { ConsolePass } from '../../drivers/console-passes.ts'
import { found, Refusal } from '../../http/refusals.ts'
import type { Services } from '../../services.ts'
import { record } from '../activity/store.ts'
import { reasonToClose } from '../consoles/standing.ts'
import { type ConsoleRow, redeemAtCoterm, releaseConsole } from '../consoles/store.ts'
import { endingOf, isNodeFailure } from '../consoles/driver-terms.ts'
import { type ServerRow, servers, withId } from '../servers/store.ts'
import { findSession } from '../sessions/store.ts'
import { grantPass } from './passes.ts'
import type { CotermRow } from './store.ts'

const REFUSALS: Partial<Record<ConsoleEnding, [status: number, message: string]>> = {
  bad_ticket: [403, 'No user has just asked for this console, or their ticket is used up.'],
  too_many: [429, 'This user has too many consoles open.'],
  node_unreachable: [503, "This server's node cannot be reached."],
  unavailable: [503, "The node gave no console. The panel's log says why."],
}

/** A coterm gets a console only on its own nodes, and only in exchange for a user's ticket. */
export async function openConsole(
  services: Services,
  coterm: CotermRow,
  serverId: string,
  { type, ticket }: Parsed<typeof openCotermConsole, 'body'>,
): Promise<CotermConsole> {
  const { db } = services
  const itsNodes = db.query.selectFrom('nodes').select('id').where('coterm_id', '=', coterm.id)
  const addressed = servers(db).where(withId(serverId)).where('node_id', 'in', itsNodes)
  const server = found(await addressed.executeTakeFirst(), 'server')
  const row = await redeemAtCoterm(db, { cotermId: coterm.id, serverId: server.id, type, ticket })
  if (typeof row === 'string') throw refusalFor(row)
  try {
    return present(await passFor(services, server, row), row)
  } catch (error) {
    await releaseConsole(db, row.id)
    throw error
  }
}

async function passFor(
  services: Services,
  server: ServerRow,
  row: ConsoleRow,
): Promise<ConsolePass> {
  const { db, log } = services
  const session = await findSession(db, { id: row.session_id })
  if (!session) throw refusalFor('signed_out')
  const actor = { id: session.userId, user: session.user, sessionId: session.id, ip: row.ip }
  const requireStanding = async (): Promise<void> => {
    const ending = await reasonToClose(db, actor, server)
    if (ending) throw refusalFor(ending)
  }

  await requireStanding()
  const pass = await grantPass(services, server, row).catch((error: unknown) => {
    if (!isNodeFailure(error)) throw error
    log.warn({ server: server.uuid, cause: error.message }, 'a console did not open for a coterm')
    throw refusalFor(endingOf(error))
  })
  // The node may have taken its time, and not every coterm asks again.
  await requireStanding()
  await db.transaction(async () => {
    await db.query
      .updateTable('consoles')
      .set({ owner_id: server.user_id, by_admin: actor.user.root_admin })
      .where('id', '=', row.id)
      .execute()
    const summary = `Opened the ${pass.kind} console`
    await record(db, actor, { event: 'server.console', summary, server })
  })
  return pass
}

/** The code is what the coterm tells its viewer. */
function refusalFor(ending: ConsoleEnding): Refusal {
  const [status, message] = REFUSALS[ending] ?? [409, `This console cannot be opened: ${ending}.`]
  return new Refusal(status, { message, code: ending })
}

function present(pass: ConsolePass, row: ConsoleRow): CotermConsole {
  const { port, ticket, password } = pass.listener
  const [username, realm_type] = pass.user.split('@')
  return {
    node_fqdn: pass.host,
    node_port: pass.port,
    node_pve_name: pass.nodeName,
    node_tls_fingerprint: pass.fingerprint,
    vmid: pass.vmid,
    port,
    ticket,
    pve_auth_cookie: pass.login,
    ...(pass.kind === 'serial' ? { username, realm_type } : { password }),
    console_id: row.id,
  }
}
