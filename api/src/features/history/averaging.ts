/** Turns two samples of a VM's totals into points of its graphs. No clock, database or node is in here. */

import { TIMEFRAMES } from '@berth/contracts'
import type { ServerAverageTable } from '../../database/tables/usage.ts'
import type { Totals } from '../../drivers/statistics.ts'
import { MINUTE } from '../../durations.ts'
import { FRAMES } from './resample.ts'

/** Over a longer pause, one average would draw a flat line where nothing is known. */
const LONGEST_PAUSE_MS = 5 * MINUTE

const GROWING = ['cpuSeconds', 'networkIn', 'networkOut', 'diskRead', 'diskWrite'] as const

export interface Sample {
  node_id: number
  taken_at: Date
  totals: Totals
}

export type Share = Omit<ServerAverageTable, 'server_id'>

/** The averages between the two, for each step of each timeframe that they overlap. */
export function sharesBetween(last: Sample, next: Sample): Share[] {
  const [from, to] = [last.taken_at.getTime(), next.taken_at.getTime()]
  if (to <= from || to - from > LONGEST_PAUSE_MS || !isSameRun(last, next)) return []

  const rate = (figure: (typeof GROWING)[number]): number =>
    ((next.totals[figure] - last.totals[figure]) * 1000) / (to - from)
  const averages = {
    // The hypervisor's own work for the VM counts too, and can take it past its cores.
    cpu_used: Math.min(1, rate('cpuSeconds') / Math.max(1, next.totals.cores)),
    memory_used: (last.totals.memoryUsed + next.totals.memoryUsed) / 2,
    network_in: rate('networkIn'),
    network_out: rate('networkOut'),
    disk_read: rate('diskRead'),
    disk_write: rate('diskWrite'),
  }

  return TIMEFRAMES.flatMap((timeframe) => {
    const { length, finest: step } = FRAMES[timeframe]
    const first = Math.floor(from / step)
    return Array.from({ length: Math.ceil(to / step) - first }, (_, index) => {
      const start = (first + index) * step
      return {
        timeframe,
        // One more than a graph shows, for the step that has only just begun.
        slot: (first + index) % (length / step + 1),
        starts_at: new Date(start),
        seconds: (Math.min(to, start + step) - Math.max(from, start)) / 1000,
        ...averages,
      }
    })
  })
}

function isSameRun(last: Sample, next: Sample): boolean {
  return (
    last.node_id === next.node_id &&
    last.totals.run === next.totals.run &&
    GROWING.every((figure) => next.totals[figure] >= last.totals[figure])
  )
}
