import { afterAll, beforeAll, expect, test } from 'vitest'
import { Bench } from '../conformance/bench.ts'
import type { Unsupported } from '../conformance/check.ts'
import { AREAS } from '../conformance/index.ts'
import type { Rig } from '../conformance/rig.ts'
import { runCheck } from '../conformance/run.ts'

export const PATIENCE = { taskMs: 120_000, bootMs: 120_000 }
const TIMEOUT_MS = 600_000

interface Options {
  /** All that the node may declare as beyond it. */
  mayLack?: Unsupported['feature'][]
  only?: RegExp
}

/** One test for each check, named `area: check`. None may go without being run. */
export function testConformance(rigOf: () => Rig, { mayLack = [], only = /./ }: Options = {}) {
  let bench: Bench
  beforeAll(() => {
    bench = new Bench(rigOf())
  })
  afterAll(async () => expect(await bench.close()).toEqual([]), TIMEOUT_MS)

  for (const area of AREAS) {
    for (const [title, check] of Object.entries(area.checks)) {
      const name = `${area.name}: ${title}`
      if (!only.test(name)) continue
      test(name, { timeout: TIMEOUT_MS }, async () => {
        const outcome = await runCheck(bench, check)
        if (outcome.result === 'not_supported') expect(mayLack).toContain(outcome.error.feature)
        else if (outcome.result !== 'works') throw outcome.error
      })
    }
  }
}
