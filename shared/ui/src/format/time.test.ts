import { expect, onTestFinished, test, vi } from 'vitest'
import { formatDateTime, formatDuration, formatRelative, isRecent } from './time.ts'

test.each([
  [0, '0s'],
  [59.9, '59s'],
  [61, '1m 1s'],
  [3600, '1h 0m'],
  [3 * 86_400 + 4 * 3600 + 59, '3d 4h'],
  [400 * 86_400, '400d 0h'],
  [-5, '0s'],
])('%d seconds read %s', (seconds, text) => {
  expect(formatDuration(seconds)).toBe(text)
})

test('a duration in German has the usual abbreviations, which stay with their numbers', () => {
  vi.stubGlobal('document', { documentElement: { lang: 'de-DE' } })
  onTestFinished(() => void vi.unstubAllGlobals())
  expect(formatDuration(12 * 86_400 + 5 * 3600)).toMatch(/^12[^ ]Tg\. 5[^ ]Std\.$/)
})

test.each([
  ['2026-03-10T11:59:01Z', '59 seconds ago'],
  ['2026-03-10T11:59:00Z', '1 minute ago'],
  ['2026-03-09T12:00:01Z', '23 hours ago'],
  ['2026-03-13T12:00:00Z', 'in 3 days'],
  ['2024-03-01T12:00:00Z', '2 years ago'],
])('at noon on 10 March 2026, %s is %s', (moment, text) => {
  expect(formatRelative(moment, Date.parse('2026-03-10T12:00:00Z'))).toBe(text)
})

test('a moment is recent for a minute, even from a clock that runs ahead', () => {
  const recent = [-60_000, -59_000, 20_000].map((moment) => isRecent(moment, 0))
  expect(recent).toEqual([false, true, true])
})

test('a time shows in the local zone, half hours included', () => {
  vi.stubEnv('TZ', 'Asia/Kolkata')
  onTestFinished(() => void vi.unstubAllEnvs())
  expect(formatDateTime('2026-02-01T00:00:00Z')).toMatch(/^Feb 1, 2026, 5:30\sAM$/)
})
