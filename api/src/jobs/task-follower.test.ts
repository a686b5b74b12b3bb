import { expect, onTestFinished, test, vi } from 'vitest'
import { DEFAULT_TIMING } from '../timing.ts'
import { TaskFollower } from './task-follower.ts'

test.for([
  ['refuses its list of tasks', () => Promise.reject(new Error('Permission check failed'))],
  ['leaves a running task off its list', () => Promise.resolve([])],
])('a node that %s brings a turn only every 5 s', async ([, stillRunning]) => {
  vi.useFakeTimers({ toFake: ['Date'] })
  onTestFinished(() => void vi.useRealTimers())
  let onHasten
  const queue = { bringForward: async () => onHasten() }
  const timing = { ...DEFAULT_TIMING, recheck: 3_600_000 }
  const follower = new TaskFollower({ queue, log: console, timing })
  const driver = { stillRunning: vi.fn(stillRunning) }

  /** Lets the time pass until a turn is brought forward, and gives the tasks that were asked about. */
  async function askedAfter(milliseconds, ...operationIds) {
    const hastened = new Promise((resolve) => (onHasten = resolve))
    for (const operationId of operationIds) {
      const task = { driver, id: `task ${operationId}`, sentAt: 0 }
      follower.follow({ operationId, task, ticket: 'queued', until: Infinity })
    }
    vi.setSystemTime(Date.now() + milliseconds)
    await hastened
    return driver.stillRunning.mock.lastCall[0]
  }

  expect(await askedAfter(400, 1)).toEqual(['task 1'])
  // Its turn has found it running.
  expect(await askedAfter(4999, 1, 2)).toEqual(['task 2'])
  expect(await askedAfter(1)).toEqual(['task 1'])
  await follower.stop()
})
