import { isSameMarker, type MachineRef } from '../driver.ts'
import type { Counters, StatisticsDriver, Totals } from '../statistics.ts'
import { domainsIn, LIST_DOMAINS, ownDomain } from './domains.ts'
import type { Host } from './host.ts'
import { MARKER_NAMESPACE, markerOf } from './marker.ts'
import { memoryUsedIn } from './readings.ts'
import { LIST_RUNS, runsIn } from './runs.ts'
import { sh } from './sh.ts'
import { statsIn } from './virsh.ts'
import { parseXml } from './xml.ts'

export function statisticsOf(host: Host): StatisticsDriver {
  return {
    keepsHistory: false,
    counters: (machine) => countersOf(host, machine),
    totals: (machines) => totalsOf(host, machines),
  }
}

async function countersOf(host: Host, machine: MachineRef): Promise<Counters | null> {
  const { name, uuid, live } = await ownDomain(host, machine)
  if (!live) return null
  const printed = await host.readAll({
    stats: sh`virsh domstats --raw --interface ${uuid}`,
    runs: LIST_RUNS,
  })
  const run = runsIn(printed.runs).get(name)
  if (!run) return null
  const stats = statsIn(printed.stats).get(name) ?? new Map<string, string>()
  return {
    run: run.id,
    uptimeSeconds: run.uptimeSeconds,
    inbound: sumOf(stats, 'net', 'rx'),
    outbound: sumOf(stats, 'net', 'tx'),
  }
}

/** Each running domain's UUID, and then its marker if it has one. virsh goes on after a failure. */
const LIST_MARKERS = sh`
  commands=
  for uuid in $(virsh -q list --uuid); do
    commands="$commands echo domain $uuid; metadata --config $uuid "${MARKER_NAMESPACE}";"
  done
  virsh "$commands echo" 2>/dev/null`

async function totalsOf(host: Host, machines: readonly MachineRef[]): Promise<Map<number, Totals>> {
  const printed = await host.readAll({
    domains: LIST_DOMAINS,
    markers: LIST_MARKERS,
    stats: sh`virsh domstats --raw --nowait --list-active --cpu-total --balloon --vcpu --interface --block`,
    runs: LIST_RUNS,
  })
  const [allStats, runs] = [statsIn(printed.stats), runsIn(printed.runs)]
  const expected = new Map(machines.map(({ vmid, marker }) => [vmid, marker]))
  const markers = new Map(
    Array.from(printed.markers.matchAll(/^domain (\S+)\s+(<.*)/gm), ([, uuid, xml = '']) => [
      uuid,
      markerOf(parseXml(xml)),
    ]),
  )

  const totals = new Map<number, Totals>()
  for (const { vmid, name, uuid } of domainsIn(printed.domains)) {
    const [wanted, carried] = [expected.get(vmid), markers.get(uuid)]
    if (!wanted || !carried || !isSameMarker(wanted, carried)) continue
    const [stats, run] = [allStats.get(name), runs.get(name)]
    // While a domain is busy, its disks' figures are left out, and zero would look like a restart.
    if (!run || !stats || figuresOf(stats, 'block', 'rd').length === 0) continue
    totals.set(vmid, {
      run: run.id,
      cores: Number(stats.get('vcpu.current') ?? 1),
      cpuSeconds: Number(stats.get('cpu.time') ?? 0) / 1e9,
      memoryUsed: Math.min(memoryUsedIn(stats), Number(stats.get('balloon.maximum')) * 1024),
      networkIn: sumOf(stats, 'net', 'rx'),
      networkOut: sumOf(stats, 'net', 'tx'),
      diskRead: sumOf(stats, 'block', 'rd'),
      diskWrite: sumOf(stats, 'block', 'wr'),
    })
  }
  return totals
}

/** One for each device, such as `net.0.rx.bytes`. */
function figuresOf(stats: Map<string, string>, devices: string, way: string): number[] {
  const key = new RegExp(`^${devices}\\.\\d+\\.${way}\\.bytes$`)
  return [...stats].flatMap(([found, bytes]) => (key.test(found) ? Number(bytes) : []))
}

function sumOf(stats: Map<string, string>, devices: string, way: string): number {
  return figuresOf(stats, devices, way).reduce((sum, bytes) => sum + bytes, 0)
}
