import {
  discoverNodes,
  formatNodeAddress,
  listTokenCommands,
  type NodeAddress,
  type NodeCertificate,
  PROXMOX_PORT,
  readNodeCertificate,
  setUpNodes,
} from '@berth/contracts'
import { hasFault } from '../../drivers/driver.ts'
import { readCertificate, tokenCommands } from '../../drivers/proxmox/index.ts'
import { nodeUnavailable } from '../../http/refusals.ts'
import { type Route, route } from '../../http/route.ts'
import type { Services } from '../../services.ts'
import { accessOf } from './access.ts'
import { discover } from './discover.ts'
import { setUp } from './set-up.ts'

const VERSIONS = [9, 8]

export function nodeSetupRoutes(services: Services): Route[] {
  return [
    route(listTokenCommands, async () => ({
      data: VERSIONS.map((major) => ({ version: String(major), command: tokenCommands(major) })),
    })),
    route(readNodeCertificate, async ({ body }) => ({
      data: await certificateAt(body.address, services.timing.nodeRequest),
    })),
    route(discoverNodes, async ({ body }) => ({
      data: await discover(services, await accessOf(services, body)),
    })),
    route(setUpNodes, async ({ actor, body }) => ({ data: await setUp(services, actor, body) })),
  ]
}

async function certificateAt(address: NodeAddress, deadlineMs: number): Promise<NodeCertificate> {
  try {
    const { expiresAt, ...certificate } = await readCertificate(
      address.host,
      address.port,
      deadlineMs,
    )
    return {
      ...certificate,
      address: formatNodeAddress(address),
      expires_at: expiresAt?.toISOString() ?? null,
    }
  } catch (error) {
    if (!hasFault(error, 'unreachable') || address.port === PROXMOX_PORT) throw error
    throw nodeUnavailable(`${error.message} Proxmox VE usually listens on port ${PROXMOX_PORT}.`)
  }
}
