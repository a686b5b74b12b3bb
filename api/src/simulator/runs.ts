/** When each VMID had a running guest. Like a node's RRD files, this outlives the guest. */

import { DAY } from '../durations.ts'
import type { Run, State } from './state.ts'
import { memoryOf } from './usage.ts'

const KEPT_MS = 36 * DAY

export function noteRuns(state: State, now: number): void {
  const byStart = new Map(state.runs.map((run) => [`${run.vmid}/${run.from}`, run]))
  for (const { vmid, status, startedAt, config } of state.guests) {
    if (status === 'stopped') continue
    const run: Run = { vmid, from: startedAt, to: now, maxmem: memoryOf(config) }
    byStart.set(`${vmid}/${startedAt}`, run)
  }
  state.runs = [...byStart.values()].filter((run) => run.to > now - KEPT_MS)
}
