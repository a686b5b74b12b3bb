import { expect, onTestFinished, test, vi } from 'vitest'
import { startHeartbeat } from './heartbeat.ts'

test('a lease is renewed one request at a time, after a failure too, until the turn ends', async () => {
  vi.useFakeTimers()
  onTestFinished(() => void vi.useRealTimers())
  let fail!: (error: Error) => void
  const held = new Promise<void>((_, reject) => (fail = reject))
  const renew = vi.fn(async () => {}).mockReturnValueOnce(held)

  const stop = startHeartbeat({ lease: 10_000, fence: 3000 }, renew)
  await vi.advanceTimersByTimeAsync(5000)
  expect(renew).toHaveBeenCalledTimes(1)

  fail(new Error('The database is gone.'))
  await vi.advanceTimersByTimeAsync(2000)
  stop()
  await vi.advanceTimersByTimeAsync(5000)
  expect(renew).toHaveBeenCalledTimes(3)
})
