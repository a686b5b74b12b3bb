import { seeded } from '@berth/contracts/fuzz'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { loginUrl, returnPath } from './return-path.ts'

const ORIGIN = 'https://panel.example.com'
const pathAfter = (next) => returnPath(`${ORIGIN}/auth/login?next=${encodeURIComponent(next)}`)

test('the way back keeps the path, the query and the fragment', () => {
  const from = new URL('/admin/nodes?filter[*]=a%26b&page=2#top', ORIGIN)
  expect(ORIGIN + returnPath(ORIGIN + loginUrl(from))).toBe(from.href)
})

test('the dashboard needs no way back', () => {
  expect(loginUrl(new URL(ORIGIN))).toBe('/auth/login')
  expect(returnPath(`${ORIGIN}/auth/login`)).toBe('/')
})

test("a password link's token stays out of the login page's address", () => {
  const link = new URL('/auth/set-password#token', ORIGIN)
  expect(loginUrl(link, 'expired')).toBe('/auth/login?reason=expired')
})

test.each([
  'https://other.example',
  '//other.example',
  '/\\other.example',
  '/\t/other.example',
  '/.//other.example',
  '/a/..//other.example',
  'javascript:void(0)',
  'servers',
  '//',
  '/auth/login?next=/servers',
  '/AUTH/logout',
])('%j leads to the dashboard', (next) => {
  expect(pathAfter(next)).toBe('/')
})

test('no text leads off this origin', () => {
  const piece = fc.constantFrom('/', '\\', '.', '..', '\t', '\n', '@', ':', '%2f', 'other.example')
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 8 }), (pieces) => {
      expect(new URL(pathAfter(`/${pieces.join('')}`), ORIGIN).origin).toBe(ORIGIN)
    }),
    seeded(2000),
  )
})
