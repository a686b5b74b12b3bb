import type { Connection } from '../../drivers/driver.ts'
import { type SimulatedNode, type SimulatedNodeOptions, startSimulatedNode } from '../index.ts'
import type { ApiRequest } from '../router.ts'
import { hasReference } from './reference.ts'
import { schemaViolations } from './schema-check.ts'

export interface TestNode extends SimulatedNode {
  /** Every request so far, to any member, oldest first. */
  readonly requests: ApiRequest[]
}

/**
 * A quick node that stores nothing. Closing it fails if a request broke Proxmox's schema for
 * version 8 or 9, provided that BERTH_REFERENCE_DIR says where those are.
 */
export async function startTestNode(
  options: Omit<SimulatedNodeOptions, 'directory'> = {},
): Promise<TestNode> {
  const node = await startSimulatedNode({ pace: 0.02, ...options, directory: null })
  const requests: ApiRequest[] = []
  for (const member of [node, ...node.peers]) member.onRequest((request) => requests.push(request))
  const stop = node.close.bind(node)

  async function close() {
    await stop()
    if (hasReference) assertWithinSchemas(requests)
  }
  return Object.assign(node, { requests, close })
}

export function connectionTo(node: SimulatedNode, changes: Partial<Connection> = {}): Connection {
  const { host, port, nodeName, tokenId, secret, fingerprint, vmStorage, bridge } = node
  const address = { host, port, nodeName, tokenId, secret, fingerprint, vmStorage, bridge }
  return { ...address, deadlineMs: 20_000, ...changes }
}

function assertWithinSchemas(requests: ApiRequest[]): void {
  const distinct = new Map(requests.map((request) => [JSON.stringify(request), request]))
  const violations = [...distinct.values()].flatMap((request) => [
    ...schemaViolations(8, request),
    ...schemaViolations(9, request),
  ])
  if (violations.length > 0) {
    throw new Error(`Requests broke the Proxmox API schema:\n${violations.join('\n')}`)
  }
}
