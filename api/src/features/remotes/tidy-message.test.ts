import { seeded } from '@berth/contracts/fuzz'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { tidyMessage } from './tidy-message.ts'

test.for([
  [' TypeError:\r\n\tno\u0000 \u202Eway ', 'TypeError: no way'],
  ['GET https://a.example/set?token=s3cret#more failed', 'GET https://a.example/set failed'],
  ['at "/auth/set-password#s3cret"', 'at "/auth/set-password"'],
  ['No 0A1B2C3D-0000-4000-8000-000000000000 here', 'No :id here'],
  [
    'Minified React error #130; a?.b is <b>not</b> set?',
    'Minified React error #130; a?.b is <b>not</b> set?',
  ],
])('a message is tidied (%#)', ([message, tidied]) => {
  expect(tidyMessage(message)).toBe(tidied)
})

test('any text becomes one line that the database takes', () => {
  const anyUnit = fc.nat(0xff_ff).map((unit) => String.fromCharCode(unit))
  fc.assert(
    fc.property(fc.string({ unit: anyUnit, maxLength: 500, size: 'max' }), (message) => {
      const tidied = tidyMessage(message)
      expect(tidied).not.toMatch(/[\p{Cc}\p{Cs}\u2028\u2029]/u)
      expect(tidied.length).toBeLessThanOrEqual(message.length)
    }),
    seeded(),
  )
})
