import { createHash } from 'node:crypto'
import type { getAdoptionReview, ReplyOf } from '@berth/contracts'
import { sql } from 'kysely'
import type { Database } from '../../database/database.ts'
import { carriesOnly, type FoundMachine } from '../../drivers/adoption.ts'
import { conflict } from '../../http/refusals.ts'
import { runningOperation } from '../../jobs/operations.ts'
import type { Services } from '../../services.ts'
import { type Author, record } from '../activity/store.ts'
import { speedLimitOver } from '../bandwidth/throttle.ts'
import { ownAddressesOf } from '../ipam/own-addresses.ts'
import { reachableDriver } from '../nodes/reachable.ts'
import { serverFor } from '../servers/access.ts'
import { guestOf } from '../servers/aspects/guest.ts'
import { hardwareOf } from '../servers/aspects/hardware.ts'
import { SETTINGS } from '../servers/aspects/index.ts'
import { mediaOf } from '../servers/aspects/media.ts'
import { requestSync } from '../servers/aspects/stale.ts'
import { machineOf } from '../servers/machine-ref.ts'
import { type ServerRow, saveServer } from '../servers/store.ts'
import { withServer } from '../servers/with-server.ts'
import type { Actor } from '../sessions/actor.ts'
import { looseAddresses } from './addresses.ts'
import { changesTo } from './changes.ts'

type Review = ReplyOf<typeof getAdoptionReview>['data']

const NOTHING_TO_ACCEPT = { changes: [], loose_addresses: [], digest: '' }

export async function review(services: Services, actor: Actor, serverId: string): Promise<Review> {
  const server = await serverFor(services.db, actor, serverId, 'view')
  if (!server.awaits_acceptance) return NOTHING_TO_ACCEPT
  return reviewOf(services.db, server, await machineFor(services, server))
}

/** The digest makes sure that what is applied is what the admin read. */
export async function accept(
  services: Services,
  actor: Actor,
  serverId: string,
  digest: string,
): Promise<void> {
  const { db } = services
  const seen = await serverFor(db, actor, serverId, 'view')
  if (!seen.awaits_acceptance) return
  const machine = await machineFor(services, seen)

  await withServer(services, actor, serverId, 'view', async (server) => {
    if (!server.awaits_acceptance) return
    if (server.operation_status !== null || (await runningOperation(db, server.id))) {
      throw conflict('server_busy', 'Another action on this server has not ended. Accept it after.')
    }
    if (server.vmid !== machine.vmid || (await reviewOf(db, server, machine)).digest !== digest) {
      throw conflict('changes_differ', 'The list of changes is out of date. Read it again.')
    }
    await beginManaging(db, actor, server)
  })
}

/** Call it with the server locked. */
export async function beginManaging(
  db: Database,
  author: Author,
  server: ServerRow,
): Promise<void> {
  await saveServer(db, server.id, {
    awaits_acceptance: false,
    is_autostart_held: false,
    // Or what the old panel sells and suspends until the cut-over would be lost.
    follows_old_panel: sql`follows_old_panel and exists (select from import_source where not is_cut_over)`,
  })
  await requestSync(db, server, SETTINGS)
  const summary = 'Let the panel manage the settings of the server'
  await record(db, author, { event: 'server.accept', summary, server })
}

async function machineFor(services: Services, server: ServerRow): Promise<FoundMachine> {
  if (server.machine !== 'made') {
    throw conflict('not_adopted', `VM ${server.vmid} has not been adopted yet.`)
  }
  const driver = await reachableDriver(services, server.node_id)
  const machine = await driver.adoption.describe(server.vmid)
  const { marker } = machineOf(services.installation, server)
  if (machine && carriesOnly(machine, marker)) return machine
  throw conflict(
    'wrong_machine',
    `VM ${server.vmid} is gone, or has lost this server's marker. Change VMID, in the General settings, mends either.`,
  )
}

export async function reviewOf(
  db: Database,
  server: ServerRow,
  machine: FoundMachine,
): Promise<Review> {
  const loose_addresses = await looseAddresses(db, server, machine)
  const speedLimit = await speedLimitOver(db, server, machine.adapters[0]?.speedLimit ?? null)
  const changes = changesTo(machine, {
    hardware: { ...(await hardwareOf(db, server)), speedLimit },
    diskBytes: server.disk,
    disks: server.disks,
    media: await mediaOf(db, server),
    guest: await guestOf(db, server),
    firewall: server.firewall,
    ownAddresses: await ownAddressesOf(db, server.id),
    blockedAddresses: loose_addresses.map(({ address }) => address),
  })
  const digest = createHash('sha256').update(JSON.stringify(changes)).digest('hex')
  return { changes, loose_addresses, digest }
}
