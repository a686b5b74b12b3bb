import type { HostReport } from '../driver.ts'
import type { Client } from './client.ts'
import { isEnforced } from './firewall/index.ts'
import { privilegeProblems, problemAt } from './privileges.ts'
import { Bridges, Nodes, Storages, Version } from './replies.ts'
import { ISO_PRIVILEGES, ROLE } from './role.ts'

export const OLDEST_MAJOR_VERSION = 8

const FIREWALL_OFF =
  "The cluster's firewall is off, so servers' rules have no effect and a server can send from another's address. Allow your own access to the hosts, then turn it on under Datacenter > Firewall > Options."
const FIREWALL_UNKNOWN =
  "The token cannot see whether the cluster's firewall is on, which servers' rules and address filters depend on. Grant it Sys.Audit on /."

const CONTENT_WORDS = { images: 'VM disks', backup: 'backups', iso: 'ISOs' }

export function identify(client: Client): Promise<Pick<HostReport, 'version' | 'simulated'>> {
  return client.request('GET', '/version', Version)
}

export async function report(client: Client): Promise<HostReport> {
  const { nodeName, vmStorage, bridge } = client.connection
  const identity = await identify(client)
  const unusable = (problem: string): HostReport => ({
    ...identity,
    memoryBytes: null,
    diskBytes: null,
    problems: [problem],
    warnings: [],
  })
  const majorVersion = Number.parseInt(identity.version, 10)
  if (majorVersion < OLDEST_MAJOR_VERSION) {
    return unusable(
      `Proxmox VE ${identity.version} is too old. Upgrade the node to version 8 or 9.`,
    )
  }

  const nodes = await client.request('GET', '/nodes', Nodes)
  const host = nodes.find(({ node }) => node === nodeName)
  if (!host) {
    const names = nodes.map(({ node }) => node)
    return unusable(`The cluster has no node named "${nodeName}". ${choiceOf(names)}`)
  }
  if (host.status === 'offline') {
    return unusable(`The cluster says that "${nodeName}" is offline. Bring it back online.`)
  }

  const [lacking, storages, bridges, firewallIsOn] = await Promise.all([
    privilegeProblems(client, majorVersion),
    client.request('GET', `${client.nodePath}/storage`, Storages),
    client.request('GET', `${client.nodePath}/network`, Bridges, { type: 'any_bridge' }),
    isEnforced(client),
  ])
  // An SDN network has its privileges under its own zone, which this list does not name.
  const isSdnNetwork = bridges.some(({ iface, type }) => iface === bridge && type === 'vnet')
  // Lists leave out what the token may not see, so a lacking privilege explains an absence.
  const problems = [
    lacking.machines,
    lacking.node,
    lacking.storage ?? storageProblem(vmStorage, 'images', storages),
    lacking.storage ? null : await backupStorageProblem(client, storages),
    isSdnNetwork ? null : (lacking.bridge ?? bridgeProblem(bridge, bridges)),
  ]
  return {
    ...identity,
    memoryBytes: host.maxmem || null,
    diskBytes: storages.find(({ storage }) => storage === vmStorage)?.total || null,
    problems: problems.filter((problem) => problem !== null),
    warnings: [
      ...(firewallIsOn ? [] : [firewallIsOn === null ? FIREWALL_UNKNOWN : FIREWALL_OFF]),
      ...(lacking.storage ? [] : await isoWarnings(client, storages)),
    ],
  }
}

async function backupStorageProblem(client: Client, storages: Storages): Promise<string | null> {
  const name = client.connection.backupStorage
  if (!name) return null
  const lacking = await problemAt(client, `/storage/${name}`, ROLE.storage)
  return lacking ?? storageProblem(name, 'backup', storages)
}

async function isoWarnings(client: Client, storages: Storages): Promise<string[]> {
  const { nodeName, isoStorage: name } = client.connection
  if (!name) return []
  const unfit = storageProblem(name, 'iso', storages)
  if (unfit) return [unfit]
  const lacking = await Promise.all([
    problemAt(client, `/nodes/${nodeName}`, ISO_PRIVILEGES.node),
    problemAt(client, `/storage/${name}`, ISO_PRIVILEGES.storage),
  ])
  return lacking.flatMap((problem) => (problem ? `To download and delete ISOs: ${problem}` : []))
}

function storageProblem(
  name: string,
  kind: keyof typeof CONTENT_WORDS,
  storages: Storages,
): string | null {
  const fitting = storages.filter(({ content }) => content.split(',').includes(kind))
  const choice = choiceOf(fitting.map(({ storage }) => storage))
  const found = storages.find(({ storage }) => storage === name)
  if (!found) return `The node has no storage named "${name}". ${choice}`
  if (!fitting.includes(found))
    return `Storage "${name}" does not take ${CONTENT_WORDS[kind]}. ${choice}`
  if (!found.active) return `Storage "${name}" is not active. Enable it, or bring it back online.`
  return found.avail === 0 ? `Storage "${name}" is full. Free some space on it.` : null
}

function bridgeProblem(name: string, bridges: Bridges): string | null {
  const names = bridges.map(({ iface }) => iface)
  return names.includes(name) ? null : `The node has no bridge named "${name}". ${choiceOf(names)}`
}

function choiceOf(names: string[]): string {
  if (names.length === 0) return 'Create one in Proxmox, and give the token access to it.'
  return `Use one of: ${names.toSorted().join(', ')}.`
}
