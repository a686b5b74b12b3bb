import { hasFault, type MachineRef } from '../../driver.ts'
import type { MoveObstacle } from '../../migration.ts'
import type { Client } from '../client.ts'
import { adapterSlotOf, slotsOf } from '../devices.ts'
import { discoveryOf } from '../discovery/index.ts'
import { ownConfig } from '../lookup.ts'
import { parseProperties } from '../property-string.ts'
import { says } from '../refusals.ts'
import { Bridges, type Config, Status, Storages } from '../replies.ts'
import { Preconditions, SnapshotNames } from './replies.ts'
import { volumeObstacles } from './volumes.ts'

export const UNRELATED: MoveObstacle = {
  code: 'unrelated_target',
  message: 'Proxmox VE moves a VM only to another member of its own cluster.',
}

const NOT_PERMITTED: MoveObstacle = {
  code: 'not_permitted',
  message:
    'The token lacks VM.Migrate. Add it to its role, as root on a node: pveum role modify Berth --append 1 --privs VM.Migrate',
}

/** Its task would only queue a wish, which the HA manager may carry out later, or otherwise. */
const HIGHLY_AVAILABLE: MoveObstacle = {
  code: 'highly_available',
  message: "The cluster's HA manager decides where this VM runs. Take the VM out of HA first.",
}

export async function obstaclesTo(
  client: Client,
  machine: MachineRef,
  target: Client,
): Promise<MoveObstacle[]> {
  const config = await ownConfig(client, machine)
  if (!(await areFellowMembers(client, target))) return [UNRELATED]
  const preconditions = await preconditionsOf(client, machine, target)
  if (!preconditions) return [NOT_PERMITTED]

  const path = client.vmPath(machine.vmid)
  const [{ ha }, snapshots, storagesHere, storagesThere, bridges] = await Promise.all([
    client.request('GET', `${path}/status/current`, Status),
    client.request('GET', `${path}/snapshot`, SnapshotNames),
    client.request('GET', `${client.nodePath}/storage`, Storages),
    target.request('GET', `${target.nodePath}/storage`, Storages),
    target.request('GET', `${target.nodePath}/network`, Bridges, { type: 'any_bridge' }),
  ])
  const obstacles: MoveObstacle[] = ha?.managed ? [HIGHLY_AVAILABLE] : []
  if (config.lock) {
    const message = `VM ${machine.vmid} is locked (${config.lock}).`
    obstacles.push({ code: 'locked', message })
  }
  for (const device of preconditions.local_resources) {
    const message = `The VM uses a device of its node (${device}). Remove that from the VM first.`
    obstacles.push({ code: 'local_device', message })
  }
  const hasSnapshots = snapshots.some(({ name }) => name !== 'current')
  return [
    ...obstacles,
    ...volumeObstacles(target.connection, {
      ...preconditions,
      hasSnapshots,
      storagesHere,
      storagesThere,
    }),
    ...bridgeObstacles(config, preconditions, { from: client, to: target, bridges }),
  ]
}

async function areFellowMembers(a: Client, b: Client): Promise<boolean> {
  if (a.connection.nodeName === b.connection.nodeName) return false
  const [own, other] = await Promise.all([discoveryOf(a).identity(), discoveryOf(b).identity()])
  return own !== null && own.key === other?.key
}

/** Null if the token may not move VMs. */
function preconditionsOf(
  client: Client,
  { vmid }: MachineRef,
  { connection }: Client,
): Promise<Preconditions | null> {
  return client
    .request('GET', `${client.vmPath(vmid)}/migrate`, Preconditions, {
      target: connection.nodeName,
    })
    .catch((error: unknown) => {
      if (hasFault(error, 'denied') && says(error, /VM\.Migrate/)) return null
      throw error
    })
}

/** Proxmox starts a running VM on the bridges of the same names. Only afterwards can they change. */
function bridgeObstacles(
  config: Config,
  { running }: Preconditions,
  { from, to, bridges }: { from: Client; to: Client; bridges: Bridges },
): MoveObstacle[] {
  const lacks = (name: string): boolean => !bridges.some(({ iface }) => iface === name)
  const noBridge = (name: string): MoveObstacle => ({
    code: 'no_bridge',
    message: `The target has no bridge named "${name}". Create it there.`,
  })
  if (lacks(to.connection.bridge)) return [noBridge(to.connection.bridge)]

  return slotsOf(config, 'net').flatMap((slot): MoveObstacle[] => {
    const bridge = parseProperties(config[slot]).get('bridge')
    if (bridge === undefined || !lacks(bridge)) return []
    const followsNode = slot === adapterSlotOf(config) && bridge === from.connection.bridge
    if (!followsNode) return [noBridge(bridge)]
    const message = `A running VM needs its bridge "${bridge}" on the target too. Create it there, or stop the server first.`
    return running ? [{ code: 'cannot_run_there', message }] : []
  })
}
