import {
  discoverNodes,
  formatNodeAddress,
  getLocalNodeOffer,
  listTokenCommands,
  type NodeAddress,
  type NodeCertificate,
  PROXMOX_PORT,
  prepareNodeKey,
  readNodeCertificate,
  readNodeHostKey,
  setUpNodes,
} from '@berth/contracts'
import { hasFault } from '../../drivers/driver.ts'
import { readHostKey } from '../../drivers/libvirt/index.ts'
import { readCertificate, tokenCommands } from '../../drivers/proxmox/index.ts'
import { nodeUnavailable } from '../../http/refusals.ts'
import { type Route, route } from '../../http/route.ts'
import type { Services } from '../../services.ts'
import { preparedKey } from '../nodes/prepared-keys.ts'
import { LOCAL_NODE_EXISTS } from '../nodes/rules.ts'
import { NO_LOCAL_SHELL } from '../nodes/settings.ts'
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
    route(readNodeHostKey, async ({ body: { fqdn, port } }) => ({
      data: await readHostKey(fqdn, port, services.timing.nodeRequest),
    })),
    route(prepareNodeKey, async ({ body }) => ({
      data: { public_key: (await preparedKey(services, body)).publicKey },
    })),
    route(getLocalNodeOffer, async () => ({ data: { obstacle: await obstacleToLocal(services) } })),
    route(discoverNodes, async ({ body }) => ({
      data: await discover(services, await accessOf(services, body)),
    })),
    route(setUpNodes, async ({ actor, body }) => ({ data: await setUp(services, actor, body) })),
  ]
}

async function obstacleToLocal({ db, drivers }: Services): Promise<string | null> {
  if (!drivers.options.libvirtShell) return NO_LOCAL_SHELL
  const local = db.query.selectFrom('nodes').select('id').where('via', '=', 'local')
  return (await local.executeTakeFirst()) ? LOCAL_NODE_EXISTS : null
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
