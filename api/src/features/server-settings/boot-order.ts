import type { BootDevice } from '@berth/contracts'
import { type BootDevice as Device, bootOrderOf } from '../../drivers/media.ts'
import { invalid } from '../../http/refusals.ts'
import type { Services } from '../../services.ts'
import { mountedIsos } from '../isos/store.ts'
import { serverFor } from '../servers/access.ts'
import { mediaAspect } from '../servers/aspects/media.ts'
import { editServer } from '../servers/edit.ts'
import { machineOf } from '../servers/machine-ref.ts'
import { sharedQuestion } from '../servers/shared-question.ts'
import type { ServerRow } from '../servers/store.ts'
import { requireNode } from '../servers/with-server.ts'
import type { Actor } from '../sessions/actor.ts'

/** The node's answer is shared, but an ISO's name is read afresh: a rename is no operation. */
export function bootDeviceReader(services: Services): (server: ServerRow) => Promise<BootDevice[]> {
  const askNode = sharedQuestion(services, (server) => devicesOf(services, server))
  return async (server) => {
    const devices = await askNode(server)
    const isos = await mountedIsos(services.db, server)
    return devices.map(({ id, kind, boots, bytes, disc }) => ({
      id,
      kind,
      boots,
      size: bytes,
      iso_name: isos.find((iso) => iso.file_name === disc?.fileName)?.name ?? null,
    }))
  }
}

async function devicesOf(
  { drivers, installation }: Services,
  server: ServerRow,
): Promise<Device[]> {
  const driver = await drivers.forNode(server.node_id)
  return driver.media.devices(machineOf(installation, server))
}

export async function changeBootOrder(
  services: Services,
  actor: Actor,
  serverId: string,
  order: string[],
): Promise<void> {
  const server = await serverFor(services.db, actor, serverId, 'operate')
  await requireNode(services.db, server)
  const devices = await devicesOf(services, server)
  const unknown = order.find((id) => !devices.some((device) => device.id === id))
  if (unknown) throw invalid('order', `This server has no device “${unknown}” to boot from.`)
  const current = bootOrderOf(devices)
  const isUnchanged = (other: string[] | null): boolean => other?.join() === order.join()

  await editServer(services, actor, serverId, ({ boot_order }) => {
    if (isUnchanged(current) && isUnchanged(boot_order)) return null
    return {
      aspect: mediaAspect,
      changes: { boot_order: order },
      event: 'server.boot_order',
      summary: 'Changed the boot order of the server',
    }
  })
}
