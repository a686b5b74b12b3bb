import type { Database } from '../../../database/database.ts'
import type { Hardware } from '../../../drivers/driver.ts'
import { noteRestartRequired } from '../../../watcher/restarts.ts'
import { speedLimitFor } from '../../bandwidth/throttle.ts'
import { networkOf } from '../../ipam/guest-network.ts'
import { nodeRow } from '../../nodes/store.ts'
import { holdAutostart, liftThrottle, onceAccepted } from '../../adoption/hold.ts'
import { type ServerRow, saveServer, serverRow } from '../store.ts'
import type { Aspect } from './aspect.ts'

export const hardwareAspect: Aspect = onceAccepted({
  name: 'hardware',
  label: 'Setting CPU, memory and network',
  async untilAccepted(context): Promise<void> {
    await holdAutostart(context)
    await liftThrottle(context)
  },
  async apply(context, server): Promise<void> {
    const { db } = context.services
    const hardware = {
      ...(await hardwareOf(db, server)),
      speedLimit: await speedLimitFor(context, server),
    }
    await context.write((driver) => driver.setHardware(context.machine, hardware))
    const driver = await context.driver()
    if (await driver.hasPendingChanges(server.vmid)) await noteRestartRequired(db, server.id)
    // Kept, so that a later install gives the server the same one.
    const configured = await driver.inspect(server.vmid)
    await context.commit(async () => {
      // Unless its address has been taken away meanwhile.
      const { macAddress } = await hardwareOf(db, await serverRow(db, server.id))
      if (macAddress !== hardware.macAddress) return
      await saveServer(db, server.id, { mac_address: configured?.macAddress ?? null })
    })
  },
})

export const diskAspect: Aspect = onceAccepted({
  name: 'disk',
  label: 'Growing the disk',
  async apply(context, server): Promise<void> {
    await context.runTask('resize', (driver) =>
      driver.growDisk(context.machine, server.disk, server.disks[0]),
    )
    // The guest grows its file system as it boots.
    if (context.hasDone('resize')) await noteRestartRequired(context.services.db, server.id)
  },
})

/** All but the speed limit. */
export async function hardwareOf(db: Database, server: ServerRow): Promise<Hardware> {
  const { network } = await nodeRow(db, server.node_id)
  const { vlan, macAddress, ipv4, ipv6 } = await networkOf(db, server.id)
  return {
    cores: server.cpu,
    memoryBytes: server.memory,
    bridge: server.own_bridge ?? network,
    vlan: vlan ?? server.own_vlan,
    // A server without addresses has no pool to say where it belongs, so it stays.
    formerVlans: ipv4 || ipv6 ? server.former_vlans : [],
    macAddress: macAddress ?? server.mac_address,
    // Amid an install or a restore, and after a failed one, its disk or filters may be wrong.
    startsWithHost: server.suspended_at === null && server.operation_status === null,
  }
}
