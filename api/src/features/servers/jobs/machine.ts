/** What the jobs share in handling a server's VM. */

import {
  carriesMarker,
  DriverError,
  hasFault,
  type PowerAction,
  type TaskKind,
} from '../../../drivers/driver.ts'
import { NotYet } from '../../../jobs/job.ts'
import type { StepContext } from '../../../jobs/step-context.ts'
import { saveReadings } from '../../../watcher/readings.ts'
import { noteRestarted } from '../../../watcher/restarts.ts'
import { finishRelease } from '../../ipam/release.ts'
import { forgetSnapshots } from '../../snapshots/store.ts'
import { meterTraffic } from '../../bandwidth/collect.ts'

/** Tasks that whatever must stop the VM now cancels instead of waiting for. */
export const CUT_SHORT_BY_A_STOP: readonly TaskKind[] = ['shutdown', 'restart', 'backup']

/** A reset is not among them: the machine goes on running with the settings that it started with. */
const ENDS_THE_RUN: readonly PowerAction[] = ['restart', 'shutdown', 'kill']

/** Whose VM has the server's VMID. It waits out a clone, whose marker may not be written yet. */
export async function occupant(context: StepContext): Promise<'nobody' | 'ours' | 'another'> {
  const { vmid, marker } = context.machine
  const machine = await (await context.driver()).inspect(vmid).catch((error: unknown) => {
    if (hasFault(error, 'wrong_machine')) return 'elsewhere' as const
    throw error
  })
  if (machine === null) return 'nobody'
  if (machine === 'elsewhere') return 'another'
  if (machine.lock === 'clone') throw new NotYet(`VM ${vmid} is locked (clone).`)
  return carriesMarker(machine, marker) ? 'ours' : 'another'
}

export async function switchPower(context: StepContext, action: PowerAction): Promise<void> {
  if (ENDS_THE_RUN.includes(action)) await meterTraffic(context)
  await context.runTask(action, (driver) => driver.power(context.machine, action))
  if (ENDS_THE_RUN.includes(action)) await noteRestarted(context.services.db, context.server.id)
}

export async function destroyMachine(context: StepContext): Promise<void> {
  await context.runTask('destroy', (driver) => driver.destroy(context.machine))
}

/** Removes what an unfinished install made, and nothing that is not marked as this server's. */
export async function removeOwnMachine(context: StepContext): Promise<void> {
  const { machine, vmid } = context.server
  if (machine === 'none') return
  const holder = await occupant(context)
  // It may be ours still, moved or unmarked, and using the server's addresses.
  if (holder === 'another' && machine === 'made') {
    throw new DriverError('wrong_machine', `VM ${vmid} has moved or lost its marker.`)
  }
  if (holder === 'ours') {
    const { power } = await (await context.driver()).read(vmid)
    if (power !== 'stopped') await switchPower(context, 'kill')
    await destroyMachine(context)
  }
  await noteMachineGone(context)
}

export function noteMachineGone(context: StepContext): Promise<void> {
  return context.save(async () => {
    await forgetSnapshots(context.services.db, context.server)
    await finishRelease(context.services.db, context.server.id)
    return { machine: 'none' as const }
  })
}

/**
 * So that the operation's end and the state that it brought about show at the same moment. It
 * cannot fail the step: the watcher makes up for a reading that is missed.
 */
export async function takeReading(context: StepContext, vmid = context.server.vmid): Promise<void> {
  const askedAt = new Date()
  try {
    const reading = await (await context.driver()).read(vmid)
    await saveReadings(context.services.db, [{ serverId: context.server.id, reading }], askedAt)
  } catch (error) {
    if (!(error instanceof DriverError)) throw error
  }
}
