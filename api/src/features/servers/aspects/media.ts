import type { Database } from '../../../database/database.ts'
import { bootOrderOf, type Media } from '../../../drivers/media.ts'
import { noteRestartRequired } from '../../../watcher/restarts.ts'
import { discOf, mountedIsos } from '../../isos/store.ts'
import { onceAccepted } from '../../adoption/hold.ts'
import type { ServerRow } from '../store.ts'
import type { Aspect } from './aspect.ts'

export const mediaAspect: Aspect = onceAccepted({
  name: 'media',
  label: 'Setting CD drives and boot order',
  async apply(context, server): Promise<void> {
    const { db } = context.services
    const media = await mediaOf(db, server)
    await context.write((driver) => driver.media.set(context.machine, media))

    const driver = await context.driver()
    if (await driver.hasPendingChanges(server.vmid)) await noteRestartRequired(db, server.id)
    if (server.boot_order !== null) return
    // Kept, so that a failed edit has an order to go back to.
    const devices = await driver.media.devices(context.machine)
    await context.save({ boot_order: bootOrderOf(devices) })
  },
})

export async function mediaOf(db: Database, server: ServerRow): Promise<Media> {
  const isos = await mountedIsos(db, server)
  return { discs: isos.map(discOf), bootOrder: server.boot_order }
}
