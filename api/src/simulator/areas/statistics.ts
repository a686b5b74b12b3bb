import * as v from 'valibot'
import { shuffled, vmRoute } from '../router.ts'
import type { Run } from '../state.ts'
import { USUAL_TRAFFIC } from '../usage.ts'

const MINUTE = 60
const HOUR = 3600

/** Seconds between rows, and how many rows. */
const LAYOUTS = {
  8: { hour: [MINUTE, 70], day: [HOUR / 2, 70], week: [3 * HOUR, 70], month: [12 * HOUR, 70] },
  9: { hour: [MINUTE, 60], day: [MINUTE, 1440], week: [HOUR / 2, 336], month: [HOUR / 2, 1440] },
} as const

export const statisticsRoutes = [
  vmRoute(
    'GET',
    '/rrddata',
    'VM.Audit',
    {
      timeframe: v.picklist(['hour', 'day', 'week', 'month']),
      cf: v.optional(v.picklist(['AVERAGE', 'MAX'])),
    },
    (simulation, vmid, { timeframe }) => {
      const [step, count] = LAYOUTS[simulation.settings.version][timeframe]
      const runs = simulation.state.runs.filter((run) => run.vmid === vmid)
      const last = Math.floor(simulation.now() / 1000 / step) * step
      const rows = Array.from({ length: count }, (_, index) => {
        const time = last - (count - 1 - index) * step
        const middle = (time - step / 2) * 1000
        const run = runs.find(({ from, to }) => from <= middle && middle <= to)
        return run ? { time, ...averagesOf(run, time) } : { time }
      })
      return shuffled(rows)
    },
  ),
]

/** Busier by day than by night, with bursts. A function of the time, so every reader sees the same. */
function averagesOf({ vmid, maxmem }: Run, time: number): object {
  const wave = (period: number): number => (1 + Math.sin((2 * Math.PI * time) / period + vmid)) / 2
  const noise = (salt: number): number => Math.abs(Math.sin(time * salt + vmid) * 9973) % 1
  const load = 0.3 + 0.7 * wave(24 * HOUR) + 0.4 * wave(23 * MINUTE) + 0.3 * noise(1.1)
  return {
    cpu: 0.07 * load + 0.25 * noise(2.3) ** 12,
    mem: maxmem * (0.3 + 0.06 * load + 0.04 * wave(77 * HOUR)),
    maxmem,
    netin: USUAL_TRAFFIC.netin * load * (0.8 + 0.4 * noise(3.7)),
    netout: USUAL_TRAFFIC.netout * load * (0.8 + 0.4 * noise(4.1)),
    diskread: 30_000 * load + 900_000 * noise(5.9) ** 16,
    diskwrite: 140_000 * load * (0.6 + 0.8 * noise(6.1)),
  }
}
