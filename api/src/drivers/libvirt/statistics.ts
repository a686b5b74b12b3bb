import type { MachineRef } from '../driver.ts'
import type { Counters } from '../statistics.ts'
import { ownDomain } from './domains.ts'
import type { Host } from './host.ts'
import { LIST_RUNS, runsIn } from './runs.ts'
import { sh } from './sh.ts'
import { statsIn } from './virsh.ts'

export async function countersOf(host: Host, machine: MachineRef): Promise<Counters | null> {
  const { name, uuid, live } = await ownDomain(host, machine)
  if (!live) return null
  const printed = await host.readAll({
    stats: sh`virsh domstats --raw --interface ${uuid}`,
    runs: LIST_RUNS,
  })
  const run = runsIn(printed.runs).get(name)
  if (!run) return null
  const figures = [...(statsIn(printed.stats).get(name) ?? [])]
  const total = (key: RegExp): number =>
    figures.reduce((sum, [found, bytes]) => sum + (key.test(found) ? Number(bytes) : 0), 0)
  return {
    run: run.id,
    uptimeSeconds: run.uptimeSeconds,
    inbound: total(/^net\.\d+\.rx\.bytes$/),
    outbound: total(/^net\.\d+\.tx\.bytes$/),
  }
}
