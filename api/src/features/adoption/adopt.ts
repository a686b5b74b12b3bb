/** The ways into an adoption: for a new server, and for one that exists. */

import { type AdoptionOrder, MIB } from '@berth/contracts'
import { sql } from 'kysely'
import { conflict, invalid, nodeUnavailable } from '../../http/refusals.ts'
import { type OperationRow, startOperation } from '../../jobs/operations.ts'
import { CANCELLED } from '../../jobs/verdict.ts'
import type { Services } from '../../services.ts'
import { type Author, record } from '../activity/store.ts'
import { assignAddresses } from '../ipam/assignment.ts'
import { reachableDriver } from '../nodes/reachable.ts'
import { lockNode } from '../nodes/store.ts'
import { assertNotBeingDeleted, serverFor } from '../servers/access.ts'
import { insertServer } from '../servers/create.ts'
import { type ServerRow, saveServer, serverRow } from '../servers/store.ts'
import { claimExistingVmid } from '../servers/vmids.ts'
import { awaitOperation, withServer } from '../servers/with-server.ts'
import type { Actor } from '../sessions/actor.ts'
import { examine } from './eligibility.ts'
import { type Adoption, adoptJob } from './job.ts'
import { type KeptSizes, sizesToKeep } from './kept-sizes.ts'
import { hostnameOf } from './read-in.ts'

/** Until the VM's own have been read. */
const LEAST_SIZES = { cpu: 1, memory: 16 * MIB, disk: MIB }

/** Records the server and queues the adoption. It never asks the node, nor checks its capacity. */
export function orderAdoption(
  services: Services,
  author: Author,
  order: AdoptionOrder,
): Promise<{ server: ServerRow; operationId: number }> {
  const { db } = services
  const { vmid, takeover, hostname, limits } = order
  return db.transaction(async () => {
    const node = await lockNode(db, order.node_id)
    if (!node) throw invalid('node_id', 'There is no such node.')
    // Before the insert, as an install takes it.
    await db.lock('vmids')
    const server = await insertServer(db, node, order, {
      ...LEAST_SIZES,
      vmid,
      vmid_is_automatic: false,
      hostname: hostname ?? hostnameOf({ name: null, vmid }),
      ssh_keys: [],
      awaits_acceptance: true,
    })
    const adoption = { vmid, takeover, formerVmid: null, keepsHostname: hostname !== null }
    const operationId = await begin(services, author, server, adoption)
    await assignAddresses(db, server, limits)
    await record(db, author, {
      event: 'server.create',
      summary: `Asked to ${verbFor(adoption)} an existing machine as the server`,
      server,
      changed: ['address', 'adoption'],
    })
    return { server, operationId }
  })
}

/**
 * Makes another VM the server's or, without a VMID, marks and reads its present one again.
 * `alongside` runs in the transaction that starts this, so a refusal of either stores neither.
 */
export async function adoptAgain(
  services: Services,
  actor: Actor,
  serverId: string,
  wish: { vmid: number | null; takeover: boolean; keepsHostname?: boolean; sizes?: KeptSizes },
  alongside?: () => Promise<unknown>,
): Promise<ServerRow> {
  const { db } = services
  const seen = await serverFor(db, actor, serverId, 'view')
  const { takeover, keepsHostname = false } = wish
  const vmid = wish.vmid ?? seen.vmid
  const driver = await reachableDriver(services, seen.node_id)
  const place = { clusterId: seen.cluster_id, serverId: seen.id }
  const machine = await examine(services, driver, { ...place, vmid, takeover })
  if (typeof machine === 'string') throw invalid('vmid', machine)

  const operationId = await withServer(services, actor, serverId, 'view', async (server) => {
    assertNotBeingDeleted(server)
    const formerVmid = server.vmid === vmid ? null : server.vmid
    const sizes = wish.sizes ?? (await sizesToKeep(db, server, vmid))
    const adoption = { vmid, takeover, formerVmid, keepsHostname, sizes }
    await alongside?.()
    const id = await begin(services, actor, server, adoption)
    if (server.machine === 'none' && server.awaits_acceptance) {
      await saveServer(db, server.id, { operation_status: null })
    }
    const which = formerVmid === null ? 'its machine again for' : 'another machine as'
    const summary = `Asked to ${verbFor(adoption)} ${which} the server`
    await record(db, actor, {
      event: 'server.adopt',
      summary,
      server: await serverRow(db, server.id),
    })
    return id
  })
  const operation = await awaitOperation(db, operationId, Date.now() + services.timing.edit)
  if (operation.state === 'cancelled') throw conflict('cancelled', CANCELLED)
  if (operation.state === 'failed') throw nodeUnavailable(problemIn(operation))
  return serverRow(db, seen.id)
}

export function problemIn({ detail, failure }: OperationRow): string {
  return detail ?? failure ?? CANCELLED
}

/** A server takes on its new VMID only at the end, so until then its operation holds it. */
async function begin(
  services: Services,
  author: Author,
  server: ServerRow,
  adoption: Adoption,
): Promise<number> {
  const { db } = services
  await claimExistingVmid(db, server.cluster_id, adoption.vmid)
  const { rows } = await sql<{ name: string }>`
    select name from servers
    join operations on server_id = servers.id and finished_at is null and kind = ${adoptJob.kind}
    where cluster_id = ${server.cluster_id} and servers.id <> ${server.id}
      and (input ->> 'vmid')::int = ${adoption.vmid}
  `.execute(db.query)
  if (rows[0]) throw invalid('vmid', `VM ${adoption.vmid} is being adopted by ${rows[0].name}.`)
  return startOperation(services, author, server, adoptJob, adoption)
}

function verbFor({ takeover }: Adoption): string {
  return takeover ? 'take over' : 'adopt'
}
