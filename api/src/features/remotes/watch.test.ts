import { expect, test, vi } from 'vitest'
import { startWatchingReleases } from './watch.ts'

test('a failure that lasts is logged once, and again if it returns', async () => {
  const outcomes = ['bad', 'bad', 'bad', 'good', 'bad', 'bad']
  const log = { error: vi.fn<() => void>() }
  const frontEnd = {
    host: async () => {
      if (outcomes.shift() === 'bad') throw new Error('host.json: Invalid JSON')
      return null
    },
    releases: { current: async () => ({ environment: null, remotes: [] }) },
    remotesIn: async () => [],
  }

  const watch = startWatchingReleases({ log, timing: { release: 0 } } as never, frontEnd as never)
  await expect.poll(() => outcomes).toEqual([])
  await watch.stop()

  expect(log.error).toHaveBeenCalledTimes(2)
})
