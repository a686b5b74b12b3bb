import { randomBytes } from 'node:crypto'
import { isDeepStrictEqual } from 'node:util'
import { sql } from 'kysely'
import type { Database } from '../../database/database.ts'
import { noteRestartRequired } from '../../watcher/restarts.ts'
import { announce, serverChange } from '../events/changes.ts'
import { requirePoolsOnTarget } from '../moves/holds.ts'
import { firewallAspect } from '../servers/aspects/firewall.ts'
import { guestAspect } from '../servers/aspects/guest.ts'
import { hardwareAspect } from '../servers/aspects/hardware.ts'
import { requestSync } from '../servers/aspects/stale.ts'
import { type ServerRow, saveServer } from '../servers/store.ts'
import { type GuestNetwork, networkOf } from './guest-network.ts'
import { finishRelease } from './release.ts'

/** Makes a change to the addresses of these servers, which the caller holds, and has their VMs follow. */
export async function readdress(
  db: Database,
  servers: ServerRow[],
  change: () => Promise<void>,
): Promise<void> {
  const earlier = []
  for (const server of servers) earlier.push({ server, before: await networkOf(db, server.id) })
  await change()

  for (const { server, before } of earlier) {
    await requirePoolsOnTarget(db, server)
    const after = await networkOf(db, server.id)
    if (before.vlan !== null && before.vlan !== after.vlan) {
      const former_vlans = sql<
        number[]
      >`array_remove(former_vlans, ${before.vlan}) || ${before.vlan}::int`
      await saveServer(db, server.id, { former_vlans })
    }
    const losesMac = before.macAddress !== null && after.macAddress === null
    if (losesMac) after.macAddress = await replaceBorrowedMac(db, server)
    await requestSync(db, server, [hardwareAspect, guestAspect, firewallAspect])
    if (server.machine === 'none') await finishRelease(db, server.id)

    if (needsRestart(server, before, after)) await noteRestartRequired(db, server.id)
    await announce(db, serverChange(server), serverChange(server, 'server-state'))
  }
  await announce(db, { resource: 'address' })
}

/**
 * A server keeps the MAC that its adapter last had. But an address's MAC leaves with it, or the next
 * server to get that address would share it. Gives the new one, if any.
 */
async function replaceBorrowedMac(db: Database, server: ServerRow): Promise<string | null> {
  const lender = await db.query
    .selectFrom('addresses')
    .select('id')
    .where('mac_address', '=', server.mac_address)
    .where('is_retired', '=', false)
    .limit(1)
    .executeTakeFirst()
  if (!lender) return null
  // Unicast and locally administered.
  const mac_address = `02${randomBytes(5).toString('hex').replace(/../g, ':$&')}`
  await saveServer(db, server.id, { mac_address })
  return mac_address
}

/** The guest reads its primary addresses when it starts, and finds its adapter by the MAC. */
function needsRestart(server: ServerRow, before: GuestNetwork, after: GuestNetwork): boolean {
  const keepsMac = [null, before.macAddress ?? server.mac_address].includes(after.macAddress)
  return !keepsMac || !isDeepStrictEqual([before.ipv4, before.ipv6], [after.ipv4, after.ipv6])
}
