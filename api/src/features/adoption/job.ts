import * as v from 'valibot'
import { onViolation } from '../../database/constraints.ts'
import { json } from '../../database/database.ts'
import { DriverError, hasFault } from '../../drivers/driver.ts'
import { type Job, StepFailure } from '../../jobs/job.ts'
import type { StepContext } from '../../jobs/step-context.ts'
import { noteRestarted } from '../../watcher/restarts.ts'
import { record } from '../activity/store.ts'
import { afterAdoption } from '../bandwidth/accounting.ts'
import { isThrottle } from '../bandwidth/throttle.ts'
import { dropInspection } from '../drift/inspections.ts'
import { hardwareAspect } from '../servers/aspects/hardware.ts'
import { requestSync } from '../servers/aspects/stale.ts'
import { suspendAspect } from '../servers/aspects/suspension.ts'
import { takeReading } from '../servers/jobs/machine.ts'
import { machineOf } from '../servers/machine-ref.ts'
import { type ServerChanges, saveServer } from '../servers/store.ts'
import { forgetSnapshots } from '../snapshots/store.ts'
import { linkAddresses } from './addresses.ts'
import { examine } from './eligibility.ts'
import { keptSizes } from './kept-sizes.ts'
import { columnsFrom, hostnameOf } from './read-in.ts'

const NOT_ADOPTED = "The server's machine could not be adopted. Please contact your provider."

const failIfTaken = onViolation({
  servers_vmid_taken: () => new StepFailure(NOT_ADOPTED, 'Another server has taken this VMID.'),
})

const input = v.object({
  vmid: v.number(),
  takeover: v.boolean(),
  /** The VM that the server had until now, if that is another. */
  formerVmid: v.nullable(v.number()),
  keepsHostname: v.boolean(),
  sizes: v.optional(keptSizes),
})
export type Adoption = v.InferOutput<typeof input>

/** The server stays as it was until `read_in` commits. No step follows, so none is left to cancel. */
export const adoptJob: Job<Adoption> = {
  kind: 'adopt',
  input,
  steps: [
    { name: 'mark', label: 'Marking the machine', run: mark, undo: takeMarkBack },
    { name: 'read_in', label: 'Reading its settings', run: readIn },
  ],

  async onSuccess(db, server, { formerVmid }): Promise<void> {
    await record(db, null, {
      event: 'server.adopt',
      summary: 'Adopted an existing machine as the server',
      server,
      changed: ['address', 'node'],
    })
    if (formerVmid === null) return
    // Not filed under the server, whose owner is told nothing of a node's.
    await record(db, null, {
      event: 'server.adopt',
      summary: `VM ${formerVmid} was not stopped, and may still use the addresses of the server ${server.name}. Stop or remove it, or it will clash with whichever server has them.`,
      changed: ['adoption'],
    })
  },

  async onFailure(db, server): Promise<void> {
    if (server.machine === 'none') {
      await saveServer(db, server.id, { operation_status: 'install_failed' })
    }
    const summary = 'Could not adopt an existing machine as the server'
    await record(db, null, { event: 'server.adopt', summary, server, failed: true })
  },
}

async function mark(context: StepContext, { vmid, takeover }: Adoption): Promise<void> {
  const { services, server } = context
  const wish = { clusterId: server.cluster_id, serverId: server.id, vmid, takeover }
  const machine = await examine(services, await context.driver(), wish)
  if (typeof machine === 'string') throw new StepFailure(NOT_ADOPTED, machine)
  const target = machineOf(services.installation, { ...server, vmid })
  await context.write((driver) => driver.adoption.mark(target, machine.markers))
}

async function readIn(
  context: StepContext,
  { vmid, formerVmid, keepsHostname }: Adoption,
): Promise<void> {
  const { db, installation } = context.services
  const isNewToServer = context.server.machine !== 'made' || context.server.vmid !== vmid
  const server = { ...context.server, vmid, ...(isNewToServer && { disks: [] }) }
  const driver = await context.driver()
  const machine = await driver.adoption.describe(vmid)
  if (!machine) throw new StepFailure(NOT_ADOPTED, `The node has no VM ${vmid}.`)
  // This also proves that the marker is still there.
  const counters = await driver.statistics.counters(machineOf(installation, server))

  await context
    .save(async () => {
      await linkAddresses(db, server, machine)
      if (isNewToServer) await forgetSnapshots(db, server)
      await noteRestarted(db, server.id)
      for (const slot of [context.server, server]) await dropInspection(db, slot)
      if (server.suspended_at !== null)
        await requestSync(db, server, [suspendAspect, hardwareAspect])
      if (isThrottle(machine.adapters[0]?.speedLimit ?? null))
        await requestSync(db, server, [hardwareAspect])
      const freshStart: ServerChanges = {
        image: null,
        machine_made_at: null,
        is_autostart_held: false,
        meter: json(afterAdoption(server.meter, Date.now(), counters)),
      }
      return {
        ...(await columnsFrom(db, server, machine)),
        ...(!keepsHostname && { hostname: hostnameOf(machine) }),
        ...(isNewToServer && freshStart),
        vmid,
        vmid_is_automatic: false,
        machine: 'made',
        awaits_acceptance: true,
        operation_status: null,
      }
    })
    .catch(failIfTaken)
  await takeReading(context, vmid)
  // The adoption stands by now, and a marker for another VMID opens nothing.
  if (formerVmid !== null) await unmark(context, formerVmid).catch(ignoreNodeFault)
}

/** Or a reinstall would take a VM that was never adopted for the server's own, and erase it. */
async function takeMarkBack(context: StepContext, { vmid }: Adoption): Promise<void> {
  const { server } = context
  if (server.machine !== 'none' && server.vmid === vmid) return
  await unmark(context, vmid).catch((error: unknown) => {
    // An outage is waited out. A VM that is gone, locked or somebody else's is left as it is.
    if (hasFault(error, 'unreachable', 'outcome_unknown')) throw error
    ignoreNodeFault(error)
  })
}

function unmark(context: StepContext, vmid: number): Promise<void> {
  const machine = machineOf(context.services.installation, { ...context.server, vmid })
  return context.write((driver) => driver.adoption.unmark(machine))
}

function ignoreNodeFault(error: unknown): void {
  if (!(error instanceof DriverError)) throw error
}
