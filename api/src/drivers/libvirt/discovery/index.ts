/** What a host has to offer, and the commands that give it what it lacks. */

import { type Finding, MOST_TEMPLATES } from '@berth/contracts'
import pMap from 'p-map'
import {
  type DiscoveryDriver,
  finding,
  type FoundCluster,
  type FoundMember,
  type FoundStorage,
  type FoundTemplate,
  purposeByName,
} from '../../discovery.ts'
import { hasFault } from '../../driver.ts'
import { domainsIn, LIST_DOMAINS } from '../domains.ts'
import type { Host } from '../host.ts'
import { describeImage, type Image, listImages } from '../images.ts'
import { HAS_KVM } from '../limitations.ts'
import { listPools } from '../pools.ts'
import { factsOf, type HostFacts } from '../report.ts'
import { sh } from '../sh.ts'
import { OLDEST_MAJOR_VERSION, versionOf } from '../version.ts'
import * as commands from './commands.ts'

const READS_AT_ONCE = 4

export function discoveryOf(host: Host): DiscoveryDriver {
  return {
    identity: () => Promise.resolve(null),
    cluster: () => discover(host),
    templates: () => templatesOn(host),
  }
}

async function discover(host: Host): Promise<FoundCluster> {
  const blocked = (version: string, obstacle: Finding): FoundCluster => {
    return { version, simulated: false, identity: null, findings: [obstacle], members: [] }
  }
  const facts = await factsOf(host)
  const unfit = hostObstacle(facts)
  if (unfit) return blocked('', unfit)

  let version: string
  try {
    version = await versionOf(host)
  } catch (error) {
    // The shell has just answered, so it is the daemon that does not.
    if (!hasFault(error, 'unreachable', 'refused')) throw error
    return blocked('', finding('blocker', 'no_libvirt', commands.START_LIBVIRT, [error.message]))
  }
  if (Number.parseInt(version, 10) < OLDEST_MAJOR_VERSION) {
    return blocked(version, finding('blocker', 'old_libvirt', null, [`${OLDEST_MAJOR_VERSION}`]))
  }
  const members = [await memberOf(host, facts)]
  return { version, simulated: false, identity: null, findings: [], members }
}

function hostObstacle({ isRoot, architecture, missingPrograms }: HostFacts): Finding | null {
  if (!isRoot) return finding('blocker', 'not_root')
  if (architecture !== 'x86_64') return finding('blocker', 'architecture', null, [architecture])
  if (missingPrograms.length === 0) return null
  return finding('blocker', 'no_programs', commands.install(missingPrograms), missingPrograms)
}

async function memberOf(host: Host, facts: HostFacts): Promise<FoundMember> {
  const [storages, templates, printed] = await Promise.all([
    storagesOn(host),
    templatesOn(host),
    host.readAll({
      kvm: HAS_KVM,
      domains: LIST_DOMAINS,
      inactivePools: sh`virsh -q pool-list --inactive --type dir,fs,netfs --name`,
    }),
  ])
  const inactive: string[] = printed.inactivePools.match(/\S.*\S|\S/g) ?? []
  const findings = [
    storages.length === 0 &&
      finding(
        'blocker',
        'no_pool',
        inactive.includes(commands.OWN_POOL) ? null : commands.MAKE_POOL,
      ),
    inactive.length > 0 &&
      finding('note', 'inactive_pools', commands.startPools(inactive), inactive),
    facts.bridges.length === 0 && finding('blocker', 'no_host_bridge', commands.START_NAT),
    printed.kvm === '' && finding('warning', 'no_kvm', commands.LOAD_KVM),
    templates.every(({ obstacle }) => obstacle) &&
      finding('warning', 'no_image', commands.DOWNLOAD_IMAGE),
  ]
  return {
    name: /^[A-Za-z][\w-]{0,62}/.exec(facts.name)?.[0] ?? 'libvirt',
    isEntry: true,
    ip: null,
    fingerprint: null,
    cores: facts.cores,
    memoryBytes: facts.memoryBytes,
    machines: domainsIn(printed.domains).length,
    storages,
    // Those of containers and of libvirt's NAT are the least likely to be meant.
    bridges: facts.bridges.toSorted(
      (a, b) => Number(!a.startsWith('br')) - Number(!b.startsWith('br')),
    ),
    templates,
    findings: findings.filter((each) => each !== false),
  }
}

async function storagesOn(host: Host): Promise<FoundStorage[]> {
  const pools = (await listPools(host)).filter(({ folder, totalBytes }) => folder && totalBytes > 0)
  return pools.map(({ name, type, totalBytes, freeBytes }) => ({
    id: name,
    type,
    holds: ['disks', 'backups', 'isos'],
    meantFor: purposeByName(name),
    shared: type === 'netfs',
    totalBytes,
    freeBytes,
  }))
}

async function templatesOn(host: Host): Promise<FoundTemplate[]> {
  const files = (await listImages(host))
    .toSorted((a, b) => a.vmid - b.vmid)
    .slice(0, MOST_TEMPLATES)
  const images = await pMap(files, (file) => describeImage(host, file), {
    concurrency: READS_AT_ONCE,
  })
  return images.map(templateOf)
}

function templateOf({ vmid, fileName, path, diskBytes }: Image): FoundTemplate {
  return {
    vmid,
    name: fileName.replace(new RegExp(`^${vmid}[-_]`), '').replace(/\.\w+$/, ''),
    isWindows: false,
    loginUser: null,
    diskBytes,
    // Every server gets a seed. Whether its image reads one cannot be seen from outside.
    hasCloudInit: true,
    obstacle:
      diskBytes === null ? finding('blocker', 'bad_image', commands.explainImage(path)) : null,
  }
}
