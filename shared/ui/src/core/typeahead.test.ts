import { expect, test } from 'vitest'
import { createTypeahead } from './typeahead.ts'

const LABELS = ['Start', 'Shut down', 'Restart', 'Suspend', 'Unsuspend']

function typing(keys: string[], pauseMs: number) {
  const typeahead = createTypeahead()
  let current: string | undefined
  keys.forEach((key, index) => {
    current = typeahead({ key, timeStamp: index * pauseMs }, LABELS, current) ?? current
  })
  return current
}

test.each([
  [['s', 'u'], 999, 'Suspend'],
  [['s', 'u'], 1000, 'Unsuspend'],
  [['S', 'H'], 10, 'Shut down'],
  [['s', 's', 's', 's'], 10, 'Start'],
  [['r', 'x'], 10, 'Restart'],
  [['Shift', ' '], 10, undefined],
])('%j, %i ms apart, lead to %s', (keys, pauseMs, label) => {
  expect(typing(keys, pauseMs)).toBe(label)
})
