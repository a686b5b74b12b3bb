// oxlint-disable no-empty-pattern -- vitest reads what a fixture needs from this pattern.

import { test as base, expect } from 'vitest'
import { openStage, type Stage } from '../../../testing/steps/stage.ts'
import { tryEveryStep } from '../../../testing/steps/trials.ts'
import { JOB_EXAMPLES } from '../../../testing/steps/examples.ts'
import { SERVER_JOBS } from './index.ts'

const test = base.extend<{ stage: Stage }>({
  stage: [
    async ({}, provide) => {
      const stage = await openStage()
      await provide(stage)
      await stage.close()
    },
    { scope: 'file' },
  ],
})

test.for(Object.values(SERVER_JOBS).map(({ kind }) => kind))(
  '%s survives a repeat, a crash and a failure at every step',
  { timeout: 600_000 },
  async (kind, { stage }) => {
    expect(await tryEveryStep(stage, SERVER_JOBS[kind], JOB_EXAMPLES[kind] ?? [])).toEqual([])
  },
)
