import { MOST_MEMBERS } from '@berth/contracts'
import {
  type ClusterIdentity,
  type DiscoveryDriver,
  type FoundCluster,
  finding,
  isBlocked,
} from '../../discovery.ts'
import { DriverError } from '../../driver.ts'
import type { Client } from '../client.ts'
import { isEnforced } from '../firewall/index.ts'
import { identify, OLDEST_MAJOR_VERSION } from '../report.ts'
import { FIREWALL_COMMAND, UPGRADE_COMMAND } from './commands.ts'
import { discoverMember } from './member.ts'
import { privilegeFindings } from './privileges.ts'
import { CertificateFiles, ClusterStatus, Guests, Hosts } from './replies.ts'
import { templatesOn } from './templates.ts'

export function discoveryOf(client: Client): DiscoveryDriver {
  return {
    identity: async () => identityOf(client, await statusOf(client)),
    cluster: () => discoverCluster(client),
    templates: async () => templatesOn(client, client.connection.nodeName, await guestsOf(client)),
  }
}

async function discoverCluster(client: Client): Promise<FoundCluster> {
  const release = await identify(client)
  const [major = 0, minor = 0] = release.version.split('.').map((part) => Number.parseInt(part, 10))
  const findings =
    major >= OLDEST_MAJOR_VERSION
      ? await privilegeFindings(client, major)
      : [finding('blocker', 'version_too_old', null, [release.version])]
  if (isBlocked(findings)) return { ...release, identity: null, findings, members: [] }

  const [status, hosts, guests, firewallIsOn] = await Promise.all([
    statusOf(client),
    client.request('GET', '/nodes', Hosts),
    guestsOf(client),
    isEnforced(client),
  ])
  if (hosts.length > MOST_MEMBERS) {
    throw new DriverError(
      'refused',
      `The cluster has more than ${MOST_MEMBERS} members. Add them by hand.`,
    )
  }
  if (!firewallIsOn) findings.push(finding('warning', 'firewall_off', FIREWALL_COMMAND))
  if (status.some(({ type, quorate }) => type === 'cluster' && !quorate)) {
    findings.push(finding('warning', 'no_quorum', 'pvecm status'))
  }
  // It depends on a package whose version this reply does not give. Release 9.2 has it.
  if (major < 9 || (major === 9 && minor < 2)) {
    findings.push(
      finding('note', 'serial_console', UPGRADE_COMMAND, [major < 9 ? '8.4.7' : '9.1.7']),
    )
  }

  const members = hosts
    .toSorted((a, b) => a.node.localeCompare(b.node, 'en', { numeric: true }))
    .map((host, index) => discoverMember(client, host, { status, guests, index }))
  const [identity, ...found] = await Promise.all([identityOf(client, status), ...members])
  return { ...release, identity, findings, members: found }
}

/**
 * Names, addresses and even a wildcard certificate can repeat between clusters. Their certificate
 * authority cannot: the first member made it, and each one that joins takes it over.
 */
async function identityOf(client: Client, status: ClusterStatus): Promise<ClusterIdentity | null> {
  const members = status.filter(({ type }) => type === 'node')
  const name = status.find(({ type }) => type === 'cluster')?.name
  const entry = members.find(({ local }) => local)
  if (name === undefined || entry === undefined || members.length < 2) return null
  const path = `/nodes/${encodeURIComponent(entry.name)}/certificates/info`
  const files = await client.request('GET', path, CertificateFiles)
  const authority = files.find(({ filename }) => filename?.endsWith('pve-root-ca.pem'))?.fingerprint
  return authority ? { key: `${authority.toUpperCase()} ${name}`, name } : null
}

function statusOf(client: Client): Promise<ClusterStatus> {
  return client.request('GET', '/cluster/status', ClusterStatus)
}

function guestsOf(client: Client): Promise<Guests> {
  return client.request('GET', '/cluster/resources', Guests, { type: 'vm' })
}
