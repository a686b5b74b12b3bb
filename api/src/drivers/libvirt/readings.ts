/** What the host and its VMs use. Shares of CPU are those since the driver last asked. */

import type { Power, Reading, Survey } from '../driver.ts'
import { domainsIn, LIST_DOMAINS, lookUp, missing } from './domains.ts'
import { RAISE_GUARDS_AFTER_BOOT } from './firewall/guards.ts'
import type { Host } from './host.ts'
import { imagesIn, LIST_IMAGES } from './images.ts'
import { LIST_RUNS, type Run, runsIn } from './runs.ts'
import { sh } from './sh.ts'
import { fieldsIn, statsIn } from './virsh.ts'

/** `--nowait`, or one stuck guest would hold up the figures of all. */
const DOMSTATS = sh`virsh domstats --raw --nowait --state --cpu-total --balloon --vcpu`

/** By libvirt's `virDomainState`. */
const POWER: Record<string, Power> = { 3: 'paused', 5: 'stopped', 6: 'paused', 7: 'paused' }

/** Over less time than this, a share is mostly noise. */
const SHORTEST_SPAN_MS = 1000

interface CpuSample {
  run: string
  busy: number
  available: number
  share: number
  takenAt: number
}

export class Readings {
  readonly #host: Host
  /** By the domain's name. The host's own has none. */
  readonly #cpu = new Map<string, CpuSample>()

  constructor(host: Host) {
    this.#host = host
  }

  async read(vmid: number): Promise<Reading> {
    const printed = await lookUp(this.#host, vmid, (reference) =>
      this.#host.readAll({ stats: sh`${DOMSTATS} ${reference}`, runs: LIST_RUNS }),
    )
    const [found] = statsIn(printed?.stats ?? '')
    if (!printed || !found) throw missing(vmid)
    const [name, stats] = found
    return this.#readingOf(name, stats, runsIn(printed.runs).get(name))
  }

  async survey(): Promise<Survey> {
    const printed = await this.#host.readAll({
      domains: LIST_DOMAINS,
      stats: DOMSTATS,
      runs: LIST_RUNS,
      images: LIST_IMAGES,
      name: sh`uname -n`,
      cpu: sh`grep ^cpu /proc/stat`,
      memory: sh`cat /proc/meminfo`,
      guards: RAISE_GUARDS_AFTER_BOOT,
    })
    const [stats, runs] = [statsIn(printed.stats), runsIn(printed.runs)]
    for (const name of this.#cpu.keys()) if (name !== '' && !runs.has(name)) this.#cpu.delete(name)
    const listed = domainsIn(printed.domains)
    const outlines = listed.map(({ vmid, name }) => {
      const sizes = ['vcpu.current', 'balloon.maximum'].map((key) => stats.get(name)?.get(key))
      return [vmid, sizes.join()] as const
    })
    const domains = listed.map(({ vmid, name }) => {
      const own = stats.get(name)
      return { vmid, reading: own ? this.#readingOf(name, own, runs.get(name)) : null }
    })
    const images = imagesIn(printed.images).map(({ vmid }) => ({ vmid, reading: null }))

    const [all = '', ...cores] = printed.cpu.trim().split('\n')
    // user, nice, system, idle, iowait, irq, softirq and steal; guests' time is in the first two.
    const ticks = all.split(/ +/).slice(1, 9).map(Number)
    const available = ticks.reduce((sum, part) => sum + part, 0)
    const busy = available - (ticks[3] ?? 0) - (ticks[4] ?? 0)
    const host = {
      name: this.#host.connection.nodeName ?? printed.name.trim(),
      online: true,
      cores: cores.length,
      cpuUsed: this.#share('', { run: '', busy, available }),
      memoryUsed: hostMemoryIn(printed.memory).usedBytes,
    }
    return { hosts: [host], machines: [...images, ...domains], outlines: new Map(outlines) }
  }

  #readingOf(name: string, stats: Map<string, string>, run: Run | undefined): Reading {
    const figure = (key: string): number => Number(stats.get(key) ?? 0)
    const power = POWER[figure('state.state')] ?? 'running'
    const memoryTotal = figure('balloon.maximum') * 1024
    if (power === 'stopped' || !run) {
      return { power, cpuUsed: 0, memoryUsed: 0, memoryTotal, uptimeSeconds: 0 }
    }
    const cores = figure('vcpu.current') || 1
    const busy = figure('cpu.time') / 1e6
    const startedAt = Date.now() - (run.uptimeSeconds + 1) * 1000
    const cpuUsed = this.#share(
      name,
      { run: run.id, busy, available: Date.now() * cores },
      startedAt * cores,
    )
    const memoryUsed = Math.min(memoryUsedIn(stats), memoryTotal)
    return { power, cpuUsed, memoryUsed, memoryTotal, uptimeSeconds: run.uptimeSeconds }
  }

  /** The first sample of a run is compared with its beginning. */
  #share(name: string, now: Omit<CpuSample, 'share' | 'takenAt'>, beginning = 0): number {
    const known = this.#cpu.get(name)
    const last = known?.run === now.run && known.busy <= now.busy ? known : null
    if (last && Date.now() - last.takenAt < SHORTEST_SPAN_MS) return last.share
    const span = now.available - (last?.available ?? beginning)
    const share = span > 0 ? Math.min(1, (now.busy - (last?.busy ?? 0)) / span) : 0
    this.#cpu.set(name, { ...now, share, takenAt: Date.now() })
    return share
  }
}

/** As the guest counts it, where it has the balloon's driver. Otherwise what QEMU holds. */
export function memoryUsedIn(stats: Map<string, string>): number {
  const used = Number(stats.get('balloon.available')) - Number(stats.get('balloon.usable'))
  return (used > 0 ? used : Number(stats.get('balloon.rss') ?? 0)) * 1024
}

export function hostMemoryIn(meminfo: string): { totalBytes: number; usedBytes: number } {
  const fields = fieldsIn(meminfo)
  const bytes = (name: string): number =>
    Number(/^\d{1,12}/.exec(fields.get(name) ?? '')?.[0] ?? 0) * 1024
  const totalBytes = bytes('MemTotal')
  return { totalBytes, usedBytes: Math.max(0, totalBytes - bytes('MemAvailable')) }
}
