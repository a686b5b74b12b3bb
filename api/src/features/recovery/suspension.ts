import { NOW } from '../../database/database.ts'
import { record } from '../activity/store.ts'
import { settingsLeftAt } from '../drift/findings.ts'
import { hardwareAspect } from '../servers/aspects/hardware.ts'
import { saveServer } from '../servers/store.ts'
import type { SightedCase } from './catch-up.ts'
import type { Pause } from './hold.ts'

/**
 * A suspension stops a VM and keeps it from starting with its node, so the VM shows whether it is
 * suspended now. The record follows, and the VM is neither started nor stopped.
 */
export async function followSuspension(
  { db, server, sighting: { machine }, will }: SightedCase,
  { restored_at }: Pause,
): Promise<void> {
  const isShutOff = machine.power === 'stopped' && !machine.startsWithHost
  if (server.suspended_at !== null) {
    if (isShutOff || server.follows_old_panel || server.suspended_at > restored_at) return
    await saveServer(db, server.id, { suspended_at: null, is_autostart_held: false })
    const summary = 'Ended the suspension of the server'
    await record(db, null, { event: 'server.unsuspend', summary, server })
    return will('End its suspension, as its VM is in use. Suspend it again if it is still unpaid.')
  }

  if (!isShutOff) return
  const hasOtherCause =
    server.operation_status !== null ||
    server.awaits_acceptance ||
    server.stale_aspects.includes(hardwareAspect.name) ||
    (await settingsLeftAt(db, server)).includes('starts_with_node')
  if (hasOtherCause) return
  await saveServer(db, server.id, { suspended_at: NOW })
  await record(db, null, { event: 'server.suspend', summary: 'Suspended the server', server })
  will('Suspend it, as its VM is stopped and kept from starting, like a suspended one.')
}
