import { createLogger } from '../log.ts'
import { startParts } from '../processes/parts.ts'
import { type Grounds, type Installation, openInstallation } from './installation.ts'
import { tableOf } from './report.ts'
import type { Bench, Scenario } from './scenario.ts'
import { browse } from './scenarios/browse.ts'
import { creates } from './scenarios/creates.ts'
import { memory } from './scenarios/memory.ts'
import { details, lists, overviews, searches } from './scenarios/reads.ts'
import { throughput } from './scenarios/throughput.ts'
import { screen } from './scenarios/screen.ts'
import { viewers } from './scenarios/viewers.ts'
import type { Size } from './seed/population.ts'

/** In the order in which they run: those that only read come first. */
export const SCENARIOS: Scenario[] = [
  details,
  searches,
  lists,
  overviews,
  throughput,
  viewers,
  screen,
  creates,
  memory,
]

/** These run only when they are named. */
export const EXTRAS: Scenario[] = [browse]

export interface BenchOptions extends Grounds, Omit<Bench, 'installation'> {
  scenarios: Scenario[]
}

/** Prints each scenario's table as it ends. Gives the missed targets and the logged errors. */
export async function runBench(options: BenchOptions): Promise<string[]> {
  const run = await startParts(createLogger('warn'), async (onStop) => {
    const opened = new Map<Size, Installation>()
    async function installation(size: Size): Promise<Installation> {
      const ready = opened.get(size) ?? (await openInstallation(size, options, onStop))
      opened.set(size, ready)
      return ready
    }

    const missed = []
    for (const scenario of options.scenarios) {
      console.log(`\n${scenario.title}`)
      const results = await scenario.run({ ...options, installation })
      console.log(tableOf(results))
      missed.push(...results.filter(({ target }) => target?.isMet === false))
    }
    const troubles = [...opened.values()].flatMap((each) => each.troubles)
    return { failures: [...missed.map(({ what }) => `Missed: ${what}`), ...new Set(troubles)] }
  })
  await run.stop()
  return run.failures
}
