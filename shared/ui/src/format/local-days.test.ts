import { afterEach, expect, test, vi } from 'vitest'
import { startOfDay } from './local-days.ts'

afterEach(() => void vi.unstubAllEnvs())

test.for([
  ['Asia/Kolkata', '2026-01-31', '2026-01-30T18:30', '2026-01-31T18:30'],
  ['Pacific/Kiritimati', '2026-12-31', '2026-12-30T10:00', '2026-12-31T10:00'],
  // A day of 25 hours, and one whose midnight was skipped.
  ['Europe/Berlin', '2025-10-26', '2025-10-25T22:00', '2025-10-26T23:00'],
  ['America/Santiago', '2024-09-08', '2024-09-08T04:00', '2024-09-09T03:00'],
])('in %s, %s runs from %s to %s UTC', ([zone, day, start, end]) => {
  vi.stubEnv('TZ', zone)
  expect([startOfDay(day), startOfDay(day, 1)]).toEqual([`${start}:00.000Z`, `${end}:00.000Z`])
})

test('what is no day is not guessed at', () => {
  const days = [undefined, '2026-02-30', '01/02/2026', 'soon']
  expect(days.map((day) => startOfDay(day))).toEqual(days)
})
