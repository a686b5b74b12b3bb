import * as v from 'valibot'
import type { MediaDriver } from '../media.ts'
import { bootDevicesOf, bootOrderEdits, discEdits, discIn } from './boot-devices.ts'
import type { Client } from './client.ts'
import { ownConfig } from './lookup.ts'
import { editConfig } from './provisioning.ts'
import { Figure } from './replies.ts'

const Volumes = v.array(v.object({ volid: v.string(), size: Figure }))

export function mediaDriver(client: Client): MediaDriver {
  return {
    listDiscs: (storage) => listDiscs(client, storage),

    devices: async (machine) => bootDevicesOf(await ownConfig(client, machine)),

    async set(machine, { discs, bootOrder }) {
      await editConfig(client, machine, (config) => discEdits(config, discs))
      // Apart, because the node appends a new drive to the order, and may do that last.
      if (bootOrder)
        await editConfig(client, machine, (config) => bootOrderEdits(config, bootOrder))
    },
  }
}

export async function listDiscs(
  client: Client,
  storage: string,
): ReturnType<MediaDriver['listDiscs']> {
  const path = `${storagePath(client, storage)}/content`
  const volumes = await client.request('GET', path, Volumes, { content: 'iso' })
  return volumes.flatMap(({ volid, size = 0 }) => {
    const disc = discIn(volid)
    return disc ? [{ ...disc, bytes: size }] : []
  })
}

export function storagePath(client: Client, storage: string): string {
  return `${client.nodePath}/storage/${encodeURIComponent(storage)}`
}
