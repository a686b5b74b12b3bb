import { expect, test } from 'vitest'
import { DEFAULT_TIMING } from '../timing.ts'
import { Timetable } from './timetable.ts'

test('with no time between surveys, one is due after the first too', () => {
  const timetable = new Timetable({ ...DEFAULT_TIMING, survey: 0 })
  timetable.noteSurvey(1, 3, Date.now())
  expect(timetable.isSurveyDue(1)).toBe(true)
})
