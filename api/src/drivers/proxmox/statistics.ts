import * as v from 'valibot'
import { DriverError, type MachineRef } from '../driver.ts'
import type { Counters, History, Span, StatisticsDriver } from '../statistics.ts'
import type { Client } from './client.ts'
import { ownConfig } from './lookup.ts'
import { shareOf } from './readings.ts'
import { Figure, Numeric, Status } from './replies.ts'

const FINEST_STEP_SECONDS = 60

const Traffic = v.object({ ...Status.entries, pid: Figure, netin: Figure, netout: Figure })

const Rows = v.array(
  v.object({
    time: Numeric,
    cpu: Figure,
    mem: Figure,
    netin: Figure,
    netout: Figure,
    diskread: Figure,
    diskwrite: Figure,
  }),
)

export function statisticsOf(client: Client): StatisticsDriver {
  return {
    keepsHistory: true,
    counters: (machine) => counters(client, machine),
    history: (machine, span) => history(client, machine, span),
  }
}

async function counters(client: Client, machine: MachineRef): Promise<Counters | null> {
  await ownConfig(client, machine)
  const path = `${client.vmPath(machine.vmid)}/status/current`
  const { status, pid, uptime, netin, netout } = await client.request('GET', path, Traffic)
  if (status === 'stopped') return null
  // Read as zero, a missing figure would pass for a restart, and the run would be counted twice.
  if (uptime === undefined || netin === undefined || netout === undefined) {
    throw new DriverError('refused', `The node gave no traffic counters for VM ${machine.vmid}.`)
  }
  return {
    run: pid === undefined ? null : String(pid),
    uptimeSeconds: uptime,
    inbound: Math.floor(netin),
    outbound: Math.floor(netout),
  }
}

async function history(client: Client, machine: MachineRef, timeframe: Span): Promise<History> {
  await ownConfig(client, machine)
  const path = `${client.vmPath(machine.vmid)}/rrddata`
  const rows = await client.request('GET', path, Rows, { timeframe, cf: 'AVERAGE' })
  rows.sort((a, b) => a.time - b.time)
  const step = stepOf(rows.map((row) => row.time))
  return {
    stepMs: step * 1000,
    points: rows.map((row) => ({
      // RRD files an average under the end of its step.
      startsAt: (row.time - step) * 1000,
      cpuUsed: row.cpu === undefined ? null : shareOf(row.cpu),
      memoryUsed: row.mem ?? null,
      networkIn: row.netin ?? null,
      networkOut: row.netout ?? null,
      diskRead: row.diskread ?? null,
      diskWrite: row.diskwrite ?? null,
    })),
  }
}

/** It differs between versions, and between VMs on a node that was upgraded. */
function stepOf(times: number[]): number {
  const gaps = times.slice(1).map((time, index) => time - (times[index] ?? time))
  return gaps.length === 0 ? FINEST_STEP_SECONDS : Math.max(FINEST_STEP_SECONDS, Math.min(...gaps))
}
