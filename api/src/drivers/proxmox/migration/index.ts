import { DriverError, type Driver, type MachineRef, type TaskId } from '../../driver.ts'
import type { MigrationDriver } from '../../migration.ts'
import { Client } from '../client.ts'
import { ownConfig, writableConfig } from '../lookup.ts'
import { Tasks, Upid } from '../replies.ts'
import { obstaclesTo, UNRELATED } from './obstacles.ts'

/** Inside one cluster only: the call that leaves a cluster is still experimental. */
export function migrationOf(client: Client): MigrationDriver {
  return {
    destination: client,
    async obstacles(machine, target) {
      const { destination } = target.migration
      return destination instanceof Client ? obstaclesTo(client, machine, destination) : [UNRELATED]
    },
    start: async (machine, target) => start(client, machine, clientOf(target)),
    settle: async (machine, target) => settle(client, machine, clientOf(target)),
  }
}

function clientOf({ migration }: Driver): Client {
  if (migration.destination instanceof Client) return migration.destination
  throw new DriverError('refused', UNRELATED.message)
}

async function start(client: Client, machine: MachineRef, target: Client): Promise<TaskId> {
  await writableConfig(client, machine)
  // The node would not refuse them all: another cluster may have a member of the target's name.
  const [obstacle] = await obstaclesTo(client, machine, target)
  if (obstacle) throw new DriverError('refused', obstacle.message)
  // A stopped VM is moved as it is despite `online`, and disks on shared storage stay there.
  return client.request('POST', `${client.vmPath(machine.vmid)}/migrate`, Upid, {
    target: target.connection.nodeName,
    online: true,
    'with-local-disks': true,
    targetstorage: target.connection.vmStorage,
  })
}

/** A cluster files a VM under exactly one member, and the task removes its own leftovers. */
async function settle(
  client: Client,
  machine: MachineRef,
  target: Client,
): Promise<'source' | 'target'> {
  const running = await client.request('GET', `${client.nodePath}/tasks`, Tasks, {
    source: 'active',
    vmid: machine.vmid,
    typefilter: 'qmigrate',
  })
  if (running.length > 0) throw new DriverError('busy', `VM ${machine.vmid} is still being moved.`)
  try {
    await ownConfig(client, machine)
    return 'source'
  } catch (error) {
    if (!(error instanceof DriverError) || error.fault !== 'wrong_machine') throw error
  }
  await ownConfig(target, machine)
  return 'target'
}
