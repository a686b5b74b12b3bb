import { onTestFinished } from 'vitest'
import { BACKUP_SERVER } from '../../../simulator/inventory.ts'
import { connectionTo, startTestNode, type TestNode } from '../../../simulator/testing/index.ts'
import type { Connection } from '../../driver.ts'
import type { Rig } from '../../testing/rig.ts'
import { createProxmoxDriver } from '../index.ts'

/** A simulated node and its driver, both closed when the test ends. */
export async function proxmoxRig(options?: Parameters<typeof startTestNode>[0]) {
  const node = await startTestNode(options)
  onTestFinished(() => node.close())
  const rig: Rig = {
    driver: driverFor(node),
    hostName: node.nodeName,
    bridge: node.bridge,
    backupStorages: [node.backupStorage, BACKUP_SERVER.storage],
    templates: node.templates,
    addForeignMachine: (vmid) => node.addMachine(vmid, { status: 'running' }),
  }
  return { ...rig, node, faults: node.faults }
}

export function driverFor(node: TestNode, changes: Partial<Connection> = {}) {
  return closedAfterTest(connectionTo(node, changes))
}

export function closedAfterTest(connection: Connection) {
  const driver = createProxmoxDriver(connection)
  onTestFinished(() => driver.close())
  return driver
}
