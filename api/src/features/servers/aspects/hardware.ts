import { noteRestartRequired } from '../../../watcher/restarts.ts'
import { speedLimitFor } from '../../bandwidth/throttle.ts'
import { networkOf } from '../../ipam/guest-network.ts'
import { nodeRow } from '../../nodes/store.ts'
import type { Aspect } from './aspect.ts'

export const hardwareAspect: Aspect = {
  name: 'hardware',
  label: 'Setting CPU, memory and network',
  async apply(context, server): Promise<void> {
    const { db } = context.services
    const { network: bridge } = await nodeRow(db, server.node_id)
    const { vlan, macAddress, ipv4, ipv6 } = await networkOf(db, server.id)
    const speedLimit = await speedLimitFor(context, server)
    await context.write((driver) =>
      driver.setHardware(context.machine, {
        cores: server.cpu,
        memoryBytes: server.memory,
        bridge,
        vlan,
        // A server without addresses has no pool to say where it belongs, so it stays.
        formerVlans: ipv4 || ipv6 ? server.former_vlans : [],
        macAddress: macAddress ?? server.mac_address,
        speedLimit,
        // Amid an install or a restore, and after a failed one, its disk or filters may be wrong.
        startsWithHost: server.suspended_at === null && server.operation_status === null,
      }),
    )
    const driver = await context.driver()
    if (await driver.hasPendingChanges(server.vmid)) await noteRestartRequired(db, server.id)
    // Kept, so that a later install gives the server the same one.
    const configured = await driver.inspect(server.vmid)
    await context.save({ mac_address: configured?.macAddress ?? null })
  },
}

export const diskAspect: Aspect = {
  name: 'disk',
  label: 'Growing the disk',
  async apply(context, server): Promise<void> {
    await context.runTask('resize', (driver) =>
      driver.growDisk(context.machine, server.disk, server.disks[0]),
    )
    // The guest grows its file system as it boots.
    if (context.hasDone('resize')) await noteRestartRequired(context.services.db, server.id)
  },
}
