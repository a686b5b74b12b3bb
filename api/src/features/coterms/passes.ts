/** The short-lived logins that nodes have for coterms. Each is noted first, so no crash can lose one. */
import { randomBytes } from 'node:crypto'
import { type Database, fromNow, NOW } from '../../database/database.ts'
import type { ConsolePass } from '../../drivers/console-passes.ts'
import { DriverError } from '../../drivers/driver.ts'
import { MINUTE } from '../../durations.ts'
import type { Services } from '../../services.ts'
import type { ConsoleRow } from '../consoles/store.ts'
import { KINDS } from '../consoles/driver-terms.ts'
import { machineOf } from '../servers/machine-ref.ts'
import type { ServerRow } from '../servers/store.ts'

/** Longer than a grant's requests can take, and than a node's clock should be ahead. */
const LONGEST_LIFE_MS = 5 * MINUTE

export async function grantPass(
  { db, drivers, installation, timing }: Services,
  server: ServerRow,
  console: ConsoleRow,
): Promise<ConsolePass> {
  const name = `berth-console-${randomBytes(8).toString('hex')}`
  const { passes } = await drivers.forNode(server.node_id)
  const { revoke_at: expiresAt } = await db.query
    .insertInto('console_passes')
    .values({
      name,
      node_id: server.node_id,
      console_id: console.id,
      revoke_at: fromNow(LONGEST_LIFE_MS),
    })
    .returning('revoke_at')
    .executeTakeFirstOrThrow()
  try {
    return await passes.grant(machineOf(installation, server), KINDS[console.type], name, expiresAt)
  } finally {
    // Also after a failure, since a request whose reply was lost may still take effect.
    await revokeIn(db, console.id, timing.consolePass)
  }
}

/** Never later than was already planned. */
export async function revokeIn(db: Database, consoleId: number, delayMs: number): Promise<void> {
  await db.query
    .updateTable('console_passes')
    .set({ revoke_at: fromNow(delayMs) })
    .where('console_id', '=', consoleId)
    .where('revoke_at', '>', fromNow(delayMs))
    .execute()
}

/** Putting them off first claims them for this process, and plans the next attempt. */
export async function revokeDuePasses(services: Services): Promise<void> {
  const due = await services.db.query
    .updateTable('console_passes')
    .set({ revoke_at: fromNow(services.timing.sweepRetry), console_id: null })
    .where('revoke_at', '<=', NOW)
    .returning(['name', 'node_id'])
    .execute()
  const namesOn = (nodeId: number): string[] =>
    due.filter((pass) => pass.node_id === nodeId).map((pass) => pass.name)
  const nodeIds = [...new Set(due.map((pass) => pass.node_id))]
  await Promise.all(nodeIds.map((nodeId) => revokeOn(services, nodeId, namesOn(nodeId))))
}

async function revokeOn(
  { db, drivers, log }: Services,
  nodeId: number,
  names: string[],
): Promise<void> {
  try {
    for (const name of names) {
      await (await drivers.forNode(nodeId)).passes.revoke(name)
      await db.query.deleteFrom('console_passes').where('name', '=', name).execute()
    }
  } catch (error) {
    if (!(error instanceof DriverError)) throw error
    log.warn({ nodeId, cause: error.message }, "a coterm's login could not be removed yet")
  }
}
