import type { ServerHistory, Timeframe } from '@berth/contracts'
import type { Averages, History } from '../../drivers/statistics.ts'
import { DAY, HOUR, MINUTE } from '../../durations.ts'

/** `finest` keeps a reply to about as many points as a graph can show. */
export const FRAMES: Record<Timeframe, { length: number; finest: number }> = {
  hour: { length: HOUR, finest: MINUTE },
  day: { length: DAY, finest: 10 * MINUTE },
  week: { length: 7 * DAY, finest: HOUR },
  month: { length: 30 * DAY, finest: 4 * HOUR },
}

/**
 * Even steps over the timeframe, up to the node's latest point. An average that began before
 * `since` may hold an earlier VM's figures, so it is left out.
 */
export function resample(history: History, timeframe: Timeframe, since: number): ServerHistory {
  const { length, finest } = FRAMES[timeframe]
  const step = Math.max(finest, history.stepMs)
  const latest = history.points.at(-1)
  if (!latest) return { step: step / 1000, points: [] }

  const own = history.points.filter(({ startsAt }) => startsAt >= since)
  const steps = Math.ceil(length / step)
  const first = (Math.floor(latest.startsAt / step) - steps + 1) * step
  const points = Array.from({ length: steps }, (_, index) => {
    const from = first + index * step
    const within = own.filter(({ startsAt }) => startsAt >= from && startsAt < from + step)
    return {
      time: new Date(from).toISOString(),
      cpu_used: mean(within, 'cpuUsed', 4),
      memory_used: mean(within, 'memoryUsed'),
      network_in: mean(within, 'networkIn'),
      network_out: mean(within, 'networkOut'),
      disk_read: mean(within, 'diskRead'),
      disk_write: mean(within, 'diskWrite'),
    }
  })
  return { step: step / 1000, points }
}

function mean(points: Averages[], figure: keyof Averages, decimals = 0): number | null {
  const known = points.flatMap((point) => point[figure] ?? [])
  if (known.length === 0) return null
  return Number((known.reduce((sum, value) => sum + value) / known.length).toFixed(decimals))
}
