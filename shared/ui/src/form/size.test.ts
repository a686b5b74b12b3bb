import { GIB, MIB } from '@berth/contracts'
import { seeded } from '@berth/contracts/fuzz'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { describeSize, parseSize } from './size.ts'

test.each([
  ['2', 2 * GIB],
  [' 1.5 ', 1.5 * GIB],
  ['1,5', 1.5 * GIB],
  ['.5', 0.5 * GIB],
  ['0,125', 0.125 * GIB],
  ['2.', 2 * GIB],
  ['1,024', 1024 * GIB],
  ['1\u00a0024', 1024 * GIB],
  ['512 MiB', 512 * MIB],
  ['512mb', 512 * MIB],
  ['１．５\u3000ＧＢ', 1.5 * GIB],
  ['1T', 1024 * GIB],
  ['0', 0],
  ['0.1', 107_374_182],
  ['', null],
  ['  ', null],
])('“%s” typed beside GiB is %s bytes', (text, bytes) => {
  expect(parseSize(text, 'GiB').bytes).toBe(bytes)
})

test.each(['abc', '-1', '1e3', '1.2.3', '1 2', '.', 'GiB', '2 KiB', '0x10', '10²'])(
  '“%s” is not a size',
  (text) => {
    expect(parseSize(text, 'GiB').bytes).toBeNaN()
  },
)

test.each([
  [1536 * MIB, '1.5 GiB'],
  [1100 * MIB, '1100 MiB'],
  [2048 * GIB, '2 TiB'],
  [1000 * GIB, '1000 GiB'],
  [67_000_000_001, '62.4 GiB'],
])('%d bytes are shown as %s, and stay exact', (bytes, shown) => {
  const size = describeSize(bytes, 'GiB')
  expect(`${size.text} ${size.unit}`).toBe(shown)
  expect(size.bytes).toBe(bytes)
})

test('any whole number of MiB reads back as it was shown', () => {
  fc.assert(
    fc.property(fc.nat(2 ** 32), (mib) => {
      const { text, unit } = describeSize(mib * MIB, 'GiB')
      expect(parseSize(text, unit).bytes).toBe(mib * MIB)
    }),
    seeded(),
  )
})
