import { fuzz, seeded } from '@berth/contracts/fuzz'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { LIMITS } from '../limits.ts'
import { limitPassedBy } from './json-shape.ts'

const inside = (value) => (typeof value === 'object' && value ? Object.values(value) : null)
const depthOf = (value) => (inside(value) ? 1 + Math.max(0, ...inside(value).map(depthOf)) : 0)
const valuesIn = (value) => (inside(value) ?? []).reduce((sum, each) => sum + valuesIn(each), 1)

const tricky = fc.string({ unit: fc.constantFrom(...'"\\[]{}, '.split('')) })
const documents = fc.tuple(fc.jsonValue({ stringUnit: tricky }), fc.nat(2))

test('any document counts as deep and as large as it is once parsed', () => {
  fc.assert(
    fc.property(documents, ([value, indent]) => {
      const text = JSON.stringify(value, null, indent)
      const wrapped = (levels) => '['.repeat(levels) + text + ']'.repeat(levels)
      const padded = (zeros) => `[${'0,'.repeat(zeros)}${text}]`
      const levels = LIMITS.nesting - depthOf(value)
      const zeros = LIMITS.values - valuesIn(value) - 1
      const texts = [wrapped(levels), wrapped(levels + 1), padded(zeros), padded(zeros + 1)]
      expect(texts.map(limitPassedBy)).toEqual([null, 'nesting', null, 'values'])
    }),
    seeded(25),
  )
})

fuzz({
  "a body's shape": {
    samples: ['{"a":[1,{"b":"\\"]}"}],"c":{}}'],
    read: (text) => limitPassedBy(text) ?? 'within',
  },
})
