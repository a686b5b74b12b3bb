/** Tests each of Convoy's nodes, and reads what it has. Nothing is written here. */

import type { DiscoveredTemplate } from '@berth/contracts'
import type { Ask } from '../commands/prompt.ts'
import type { ClusterIdentity } from '../drivers/discovery.ts'
import { type Driver, DriverError, type HostReport } from '../drivers/driver.ts'
import { suggestTemplates } from '../features/node-setup/suggestions.ts'
import type { ProxmoxSettings } from '../features/nodes/settings.ts'
import { withTrialDriver } from '../features/nodes/trial.ts'
import { DEFAULT_TIMING } from '../timing.ts'
import type { Access } from './access-file.ts'
import type { SourceNode } from './convoy/entities.ts'
import { subjectOf } from './kinds.ts'
import { newSettings, storedSettings } from './node-access.ts'
import type { Hindrance } from './report.ts'
import type { Run } from './run.ts'
import { fillInWithheld } from './withheld.ts'

/** A node of Convoy's that has answered. */
export interface Site {
  node: SourceNode
  settings: ProxmoxSettings
  host: HostReport
  identity: ClusterIdentity | null
  members: string[]
  vmids: number[]
  templates: DiscoveredTemplate[]
  discs: { fileName: string; bytes: number }[]
}

export function withDriver<T>(
  settings: ProxmoxSettings,
  work: (driver: Driver) => Promise<T>,
): Promise<T> {
  return withTrialDriver(settings, { deadlineMs: DEFAULT_TIMING.nodeRequest }, work)
}

/** Names the space in which a VMID is unique. */
export function clusterOf({ identity, settings }: Site): string {
  return identity?.key ?? `${settings.fqdn}:${settings.port}`
}

export async function visitNodes(
  run: Run,
  access: Map<number, Access>,
  ask: Ask | null,
): Promise<Site[]> {
  const { ledger, report } = run
  const sites: Site[] = []
  for (const node of run.source.nodes) {
    const subject = subjectOf('nodes', node.id, node.name)
    if (ledger.wasDeletedInBerth('nodes', node.id)) {
      report.staysDeleted('nodes', subject)
      skipContents(run, node)
      continue
    }
    let site = await visit(run, node, access.get(node.id), ask, sites)
    // A mistyped secret should not cost the operator all the others.
    while ('mayRetype' in site && ask && !access.has(node.id)) {
      run.say(`  ${site.problem}`)
      site = await visit(run, node, undefined, ask, sites)
    }
    if ('problem' in site) {
      report.skip('nodes', subject, `${site.problem} It is left out with its servers.`, site.fix)
      skipContents(run, node)
      continue
    }
    for (const problem of site.host.problems) {
      report.obstacle(subject, problem, "Mend it in Proxmox or in the node's settings.")
    }
    for (const warning of site.host.warnings) report.note(subject, warning)
    await fillInWithheld(run, site, access.get(node.id), ask)
    sites.push(site)
  }
  return sites
}

async function visit(
  run: Run,
  node: SourceNode,
  given: Access | undefined,
  ask: Ask | null,
  others: Site[],
): Promise<Site | Hindrance | (Hindrance & { mayRetype: true })> {
  const stored = run.ledger.recall('nodes', node.id) ? await storedSettings(run, node.id) : null
  if (!stored && run.ledger.wasDeletedInBerth('locations', node.location_id)) {
    return { problem: 'Its location was deleted in Berth.', fix: 'Give it another in Convoy.' }
  }
  const fix = stored
    ? "Bring it back, or mend its settings in Berth's admin area."
    : 'Check its address and name in Convoy, and the token and fingerprint that you gave.'
  try {
    const settings = stored ?? (await newSettings(run, node, given, ask))
    if ('problem' in settings) return settings
    return await withDriver(settings, async (driver) => {
      const host = await driver.report()
      if (host.memoryBytes === null && host.problems.length > 0) {
        return { problem: host.problems.join(' '), fix }
      }
      const site = { node, settings, host, ...(await inventoryOf(driver, settings)) }
      const twin = others.find(
        (other) => clusterOf(other) === clusterOf(site) && other.node.cluster === node.cluster,
      )
      if (!twin || stored) return site
      return {
        problem: `It is the same host as ${twin.node.name}, and Berth adds a host once.`,
        fix: `Adopt its VMs on ${twin.node.name} by hand.`,
      }
    })
  } catch (error) {
    if (!(error instanceof DriverError)) throw error
    return {
      problem: error.message,
      fix,
      ...(!stored && error.fault === 'denied' && { mayRetype: true }),
    }
  }
}

async function inventoryOf(
  driver: Driver,
  { iso_storage }: ProxmoxSettings,
): Promise<Omit<Site, 'node' | 'settings' | 'host'>> {
  const { hosts, machines } = await driver.survey()
  const discs = driver.media.listDiscs(iso_storage ?? '').catch((error: unknown) => {
    // The node's report has named a storage that is missing or closed.
    if (error instanceof DriverError && error.fault !== 'unreachable') return []
    throw error
  })
  return {
    discs: await discs,
    identity: hosts.length > 1 ? await driver.discovery.identity() : null,
    members: hosts.map(({ name }) => name),
    vmids: machines.map(({ vmid }) => vmid).sort((a, b) => a - b),
    templates: suggestTemplates(await driver.discovery.templates()),
  }
}

function skipContents({ report, source }: Run, { id, groups, isos }: SourceNode): void {
  report.count('template_groups', 'skipped', groups.length)
  report.count('templates', 'skipped', groups.flatMap((group) => group.templates).length)
  report.count('isos', 'skipped', isos.length)
  report.count('servers', 'skipped', source.servers.filter((each) => each.node_id === id).length)
}
