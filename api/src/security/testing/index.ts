// oxlint-disable no-empty-pattern -- vitest reads what a fixture needs from this pattern.

import { test as base, expect } from 'vitest'
import { setStage } from './stage.ts'
import { populate, type World } from './world.ts'

/** A test in a world that its file shares. */
export const test = base.extend<{ world: World }>({
  world: [
    async ({}, provide) => {
      const stage = await setStage()
      await provide(await populate(stage))
      await stage.stop()
      expect(stage.logLines.filter((line) => line.includes('"level":"error"'))).toEqual([])
    },
    { scope: 'file' },
  ],
})
