import { expect, test } from 'vitest'
import { DEFAULT_TIMING } from '../timing.ts'
import { Timetable } from './timetable.ts'

test('with no time between surveys, one is due after the first too', () => {
  const timetable = new Timetable({ ...DEFAULT_TIMING, survey: 0 })
  timetable.noteSurvey(1, 3, Date.now())
  expect(timetable.isSurveyDue(1)).toBe(true)
})

test('two surveys in a row can be left out, but not the first, nor one of a silent node', () => {
  const timetable = new Timetable(DEFAULT_TIMING)
  expect(timetable.leaveOutSurvey(1)).toBe(false)

  for (let again = 0; again < 2; again++) {
    timetable.noteSurvey(1, 0, Date.now() - DEFAULT_TIMING.survey)
    expect([1, 2, 3].map(() => timetable.leaveOutSurvey(1))).toEqual([true, true, false])
    expect(timetable.isSurveyDue(1)).toBe(false)
  }
  timetable.noteSurvey(1, 0, Date.now())
  timetable.noteSilence(1)
  expect(timetable.leaveOutSurvey(1)).toBe(false)
})
