import { expect, test } from 'vitest'
import { DAY, HOUR } from '../../durations.ts'
import { pauseAfter, quietAfter } from './schedule.ts'

test('twelve attempts span about three days, with growing pauses that vary by a tenth', () => {
  const pauses = Array.from({ length: 11 }, (_, at) => Number(pauseAfter(at + 1, 5000, 0.5)))
  expect(pauses).toEqual(pauses.toSorted((a, b) => a - b))
  expect(Math.round(pauses.reduce((sum, pause) => sum + pause) / HOUR)).toBe(76)
  expect(pauseAfter(12, 5000, 0.5)).toBeNull()
  expect([pauseAfter(1, 5000, 0), pauseAfter(1, 5000, 1)]).toEqual([4500, 5500])
})

test.for([
  [429, '120', 120_000],
  [500, 'Thu, 01 Jan 1970 01:00:00 GMT', HOUR],
  [503, '9'.repeat(400), DAY],
  [429, 'soon', 5000],
  [502, undefined, 5000],
  [500, undefined, 0],
  [null, undefined, 0],
] as const)('a receiver is left alone as it asks (%#)', ([status, retryAfter, quietMs]) => {
  expect(quietAfter({ status, retryAfter }, 5000, 0)).toBe(quietMs)
})
