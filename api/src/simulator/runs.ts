/** When each VMID had a running guest. Like a node's RRD files, this outlives the guest. */

import { DAY } from '../durations.ts'
import type { Run, State } from './state.ts'
import { memoryOf } from './usage.ts'

const KEPT_MS = 36 * DAY

export function noteRuns(state: State, now: number): void {
  const latest = new Map<number, Run>()
  for (const run of state.runs) latest.set(run.vmid, run)
  for (const { vmid, status, startedAt, config } of state.guests) {
    if (status === 'stopped') continue
    const run = latest.get(vmid)
    const maxmem = memoryOf(config)
    if (run?.from === startedAt) Object.assign(run, { to: now, maxmem })
    else state.runs.push({ vmid, from: startedAt, to: now, maxmem })
  }
  state.runs = state.runs.filter((run) => run.to > now - KEPT_MS)
}
