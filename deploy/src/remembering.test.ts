import { expect, test } from 'vitest'
import { remembering } from './remembering.ts'

test('parses a text once, and a changed one anew', () => {
  const parse = remembering((text) => JSON.parse(text))
  const first = parse('{"a":1}', 'file')

  expect(parse('{"a":1}', 'file')).toBe(first)
  expect(parse('{"a":2}', 'file')).toEqual({ a: 2 })
})

test('does not keep every text that it has seen', () => {
  const parse = remembering((text) => [text])
  const first = parse('first', 'file')
  for (let count = 0; count < 1000; count++) parse(String(count), 'file')

  expect(parse('first', 'file')).not.toBe(first)
})
