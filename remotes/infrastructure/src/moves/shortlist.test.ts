import { expect, test } from 'vitest'
import { shortlist } from './shortlist.ts'

test('every node that fits is offered, and then the nearest misses', () => {
  const targets = [0, 0, 2, 0, 3, 1, 2].map((count, id) => ({
    id,
    obstacles: Array.from({ length: count }, () => 'In the way.'),
  }))
  expect(shortlist(targets, 2).map(({ id }) => id)).toEqual([0, 1, 3, 5, 2])
})
