import { expect, test, vi } from 'vitest'
import { readCookie } from './cookies.ts'

test.each([
  ['a%20b', 'a b'],
  ['100%', '100%'],
])('the cookie %s reads as %s', (stored, value) => {
  vi.stubGlobal('document', { cookie: `other=1; sample=${stored}` })

  expect(readCookie('sample')).toBe(value)
})
