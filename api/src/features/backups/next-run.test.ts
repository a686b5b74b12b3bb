import { timeOfDay, timeZone, validate } from '@berth/contracts'
import { seeded } from '@berth/contracts/fuzz'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { HOUR } from '../../durations.ts'
import { localTime, nextRunAfter } from './next-run.ts'

function runs(from: string, time: string, time_zone: string, weekday: number | null = null) {
  const first = nextRunAfter(new Date(from), { weekday, time, time_zone })
  const second = nextRunAfter(first, { weekday, time, time_zone })
  return [first, second].map((run) => run.toISOString().slice(0, 16))
}

test.each([
  [
    'a half-hour zone',
    '2026-01-31T18:00Z',
    '00:00',
    'Asia/Kolkata',
    '2026-01-31T18:30',
    '2026-02-01T18:30',
  ],
  [
    'a skipped hour',
    '2026-03-28T12:00Z',
    '02:30',
    'Europe/Berlin',
    '2026-03-29T01:30',
    '2026-03-30T00:30',
  ],
  [
    'a repeated hour',
    '2026-10-24T12:00Z',
    '02:30',
    'Europe/Berlin',
    '2026-10-25T00:30',
    '2026-10-26T01:30',
  ],
  [
    'a skipped midnight',
    '2026-09-05T12:00Z',
    '00:00',
    'America/Santiago',
    '2026-09-06T04:00',
    '2026-09-07T03:00',
  ],
  [
    'a half-hour change',
    '2026-10-03T00:00Z',
    '02:15',
    'Australia/Lord_Howe',
    '2026-10-03T15:45',
    '2026-10-04T15:15',
  ],
])('a daily schedule runs once a day across %s', (_, from, time, zone, first, second) => {
  expect(runs(from, time, zone)).toEqual([first, second])
})

test("a weekly schedule goes by its own zone's weekday", () => {
  const mondays = runs('2026-01-01T00:00Z', '01:00', 'Pacific/Auckland', 1)
  expect(mondays).toEqual(['2026-01-04T12:00', '2026-01-11T12:00'])
  expect(runs('2026-01-01T00:00Z', '23:00', 'America/Los_Angeles', 7)[0]).toBe('2026-01-05T07:00')
})

test('in any zone, successive runs are a day apart, give or take a clock change', () => {
  const moments = fc.date({
    min: new Date('2026-01-01'),
    max: new Date('2030-01-01'),
    noInvalidDate: true,
  })
  const zones = fc.constantFrom(...Intl.supportedValuesOf('timeZone'))
  const property = fc.property(moments, zones, fc.nat(23), (moment, time_zone, hour) => {
    const recurrence = { weekday: null, time: `${String(hour).padStart(2, '0')}:30`, time_zone }
    const first = nextRunAfter(moment, recurrence)
    const second = nextRunAfter(first, recurrence)
    expect(first > moment).toBe(true)
    expect(Math.abs((+second - +first) / HOUR - 24)).toBeLessThanOrEqual(2)
    expect([first, second].map((run) => localTime(run, time_zone).slice(11))).toContain(
      recurrence.time,
    )
  })
  fc.assert(property, seeded())
})

test('a time and a zone are read as people type them', () => {
  const read = (field, typed: string[]) =>
    typed.map((text) => validate(field, text)).map((result) => result.ok && result.value)
  expect(
    read(timeOfDay(), [' 3:05 ', '03.05', '０３：０５', '0305', '03:05:00', '3:05 AM']),
  ).toEqual(Array(6).fill('03:05'))
  expect(read(timeOfDay(), ['12 am', '12:30pm', '3 p.m.', '23'])).toEqual([
    '00:00',
    '12:30',
    '15:00',
    '23:00',
  ])
  expect(read(timeOfDay(), ['24:00', '3:60', '13 pm', 'noon', '3:5'])).toEqual(Array(5).fill(false))
  expect(
    read(timeZone(), [' america/new york', 'utc', 'Asia/Kolkata', '+05:30', 'Mars/Olympus']),
  ).toEqual(['America/New_York', 'UTC', 'Asia/Kolkata', false, false])
})
