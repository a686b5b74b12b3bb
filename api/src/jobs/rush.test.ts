import { expect, onTestFinished, test, vi } from 'vitest'
import { Rush } from './rush.ts'

/** Plays each `[seconds, turns a second]`, and gives the seconds at whose end the rush was on. */
function secondsOfRush(...loads) {
  vi.useFakeTimers({ toFake: ['Date'] })
  onTestFinished(() => void vi.useRealTimers())
  const rush = new Rush()
  const turnsBySecond = loads.flatMap(([seconds, turns]) => Array(seconds).fill(turns))
  return turnsBySecond.flatMap((turns, second) => {
    for (let turn = 0; turn < turns; turn++) rush.noteTurn(turn)
    vi.advanceTimersByTime(1001)
    return rush.isOn ? [second] : []
  })
}

test('a rush begins with five operations in a second, and ends soon after the last', () => {
  expect(secondsOfRush([10, 4], [3, 5], [10, 0])).toEqual([10, 11, 12, 13])
})

test('load that lasts, or comes and goes, counts for a minute in five', () => {
  const steady = secondsOfRush([590, 20])
  expect(steady).toHaveLength(118)
  expect(steady).toContain(300)

  const bursts = Array.from({ length: 59 }, () => [
    [1, 20],
    [4, 0],
  ]).flat()
  expect(secondsOfRush(...bursts)).toHaveLength(40)
})

test('one operation that asks again and again is no rush', () => {
  const rush = new Rush()
  for (let turn = 0; turn < 20; turn++) rush.noteTurn(1)
  expect(rush.isOn).toBe(false)
})
