import {
  type discoverNodes,
  type NodeAddress,
  type NodeToken,
  type Parsed,
  REQUIRED,
} from '@berth/contracts'
import type { FoundCluster } from '../../drivers/discovery.ts'
import { hasFault } from '../../drivers/driver.ts'
import { createProxmoxDriver } from '../../drivers/proxmox/index.ts'
import { invalid } from '../../http/refusals.ts'
import type { Services } from '../../services.ts'
import { findNode } from '../nodes/store.ts'

export type AccessFields = Parsed<typeof discoverNodes, 'body'>

/** Where a node is called, and the one certificate to accept there, or null for any trusted one. */
export interface Reach extends NodeAddress {
  fingerprint: string | null
}

export interface Access {
  entry: Reach
  token: NodeToken
}

/** A stored token is used only with its node's stored address and certificate. */
export async function accessOf(
  { db, installation }: Services,
  fields: AccessFields,
): Promise<Access> {
  const { node_id, address, token, tls_fingerprint } = fields
  if (node_id === null) {
    if (address === null) throw invalid('address', REQUIRED)
    if (token === null) throw invalid('token', REQUIRED)
    return { entry: { ...address, fingerprint: tls_fingerprint }, token }
  }
  if (address || token) throw invalid('node_id', 'Give either a node, or an address and a token.')
  const node = await findNode(db, node_id)
  if (!node) throw invalid('node_id', 'There is no such node.')
  return {
    entry: { host: node.fqdn, port: node.port, fingerprint: node.tls_fingerprint },
    token: { id: node.token_id, secret: installation.vault.open(node.sealed_secret) },
  }
}

export async function readCluster(
  { entry, token }: Access,
  deadlineMs: number,
): Promise<FoundCluster> {
  const unchosen = { nodeName: '', vmStorage: '', bridge: '' }
  const driver = createProxmoxDriver({
    ...entry,
    ...unchosen,
    tokenId: token.id,
    secret: token.secret,
    deadlineMs,
  })
  try {
    return await driver.discovery.cluster()
  } catch (error) {
    if (hasFault(error, 'denied')) throw invalid('token', error.message)
    if (hasFault(error, 'certificate')) throw invalid('address', error.message)
    throw error
  } finally {
    await driver.close()
  }
}
