import type { HostReport } from '../driver.ts'
import { enforcementOn } from './firewall/enforcement.ts'
import type { Host } from './host.ts'
import { leftoverFiles } from './migration/records.ts'
import { listPools, type Pool } from './pools.ts'
import { hostMemoryIn } from './readings.ts'
import { sh } from './sh.ts'
import { OLDEST_MAJOR_VERSION, versionOf } from './version.ts'

/** Those that a host may lack, with their packages in Debian. */
export const PROGRAMS: Record<string, string> = {
  virsh: 'libvirt-clients',
  'qemu-img': 'qemu-utils',
  nc: 'netcat-openbsd',
  curl: 'curl',
  flock: 'util-linux',
  setsid: 'util-linux',
}

/** Nmap's and the traditional one go by the same name, and lack an option that consoles need. */
const IS_OPENBSD_NC = sh`nc -h 2>&1 | grep -q -e -N`

export interface HostFacts {
  name: string
  isRoot: boolean
  architecture: string
  memoryBytes: number
  cores: number
  missingPrograms: string[]
  bridges: string[]
}

/** What can be known without libvirt. */
export async function factsOf(host: Host): Promise<HostFacts> {
  const printed = await host.readAll({
    name: sh`uname -n`,
    user: sh`id -u`,
    architecture: sh`uname -m`,
    memory: sh`cat /proc/meminfo`,
    cores: sh`grep -c '^cpu[0-9]' /proc/stat`,
    missing: sh`
      unset -f virsh
      for name in ${Object.keys(PROGRAMS)}; do command -v $name >/dev/null || echo $name; done
      ! command -v nc >/dev/null || ${IS_OPENBSD_NC} || echo nc`,
    bridges: sh`ip -o link show type bridge | cut -d: -f2`,
  })
  const words = (text: string): string[] => text.split(/\s+/).filter((word) => word !== '')
  return {
    name: printed.name.trim(),
    isRoot: printed.user.trim() === '0',
    architecture: printed.architecture.trim(),
    memoryBytes: hostMemoryIn(printed.memory).totalBytes,
    cores: Number(printed.cores),
    missingPrograms: words(printed.missing),
    bridges: words(printed.bridges),
  }
}

export async function report(host: Host): Promise<HostReport> {
  const { vmStorage, backupStorage, isoStorage, bridge } = host.connection
  const facts = await factsOf(host)
  const known = { simulated: false, memoryBytes: facts.memoryBytes, diskBytes: null, warnings: [] }
  const unusable = hostProblem(facts)
  if (unusable) return { ...known, version: 'unknown', problems: [unusable] }
  const version = await versionOf(host)
  if (Number.parseInt(version, 10) < OLDEST_MAJOR_VERSION) {
    const tooOld = `libvirt ${version} is too old. Upgrade the node to version 8 or later.`
    return { ...known, version, problems: [tooOld] }
  }

  const [pools, leftovers] = await Promise.all([listPools(host), leftoverFiles(host)])
  const problems = [
    poolProblem(vmStorage, pools),
    backupStorage === vmStorage ? null : poolProblem(backupStorage, pools),
    facts.bridges.includes(bridge)
      ? null
      : `The node has no bridge named "${bridge}". ${choiceOf(facts.bridges)}`,
  ]
  const warnings = [
    poolProblem(isoStorage, pools),
    ...(await enforcementOn(host)).warnings,
    leftovers.length === 0
      ? null
      : `A move that broke off has left files that no server uses: ${leftovers.join(', ')}`,
  ]
  return {
    ...known,
    version,
    diskBytes: pools.find(({ name }) => name === vmStorage)?.totalBytes || null,
    problems: problems.filter((problem) => problem !== null),
    warnings: warnings.filter((warning) => warning !== null),
  }
}

function hostProblem({ isRoot, architecture, missingPrograms }: HostFacts): string | null {
  if (!isRoot) return 'The shell that Berth gets on this node is not that of root.'
  if (architecture !== 'x86_64') return `Berth runs servers on x86_64, not on ${architecture}.`
  if (missingPrograms.length === 0) return null
  const packages = [...new Set(missingPrograms.map((name) => PROGRAMS[name]))].join(' ')
  return `The node lacks ${missingPrograms.join(', ')}. On Debian or Ubuntu: apt install ${packages}`
}

function poolProblem(name: string | null | undefined, pools: Pool[]): string | null {
  if (!name) return null
  const choice = choiceOf(pools.filter(({ folder }) => folder !== null).map((pool) => pool.name))
  const found = pools.find((pool) => pool.name === name)
  if (!found) return `The node has no active pool "${name}". ${choice}`
  if (found.folder === null) return `The pool "${name}" does not hold files. ${choice}`
  return found.freeBytes === 0 ? `Storage "${name}" is full. Free some space on it.` : null
}

function choiceOf(names: string[]): string {
  if (names.length === 0) return 'Create one on the node.'
  return `Use one of: ${names.toSorted().join(', ')}.`
}
