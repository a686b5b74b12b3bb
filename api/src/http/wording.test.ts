import { seeded } from '@berth/contracts/fuzz'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { inBinaryUnits } from './wording.ts'

test('a size in a refusal is rounded towards what would be accepted, by under 1%', () => {
  const UNITS = ['B', 'KiB', 'MiB', 'GiB', 'TiB', 'PiB']
  const hundredths = (text: string) => {
    const [amount, unit] = text.split(' ')
    return BigInt(Math.round(Number(amount) * 100)) * 1024n ** BigInt(UNITS.indexOf(unit))
  }
  const nearUnit = fc
    .tuple(fc.integer({ min: 1, max: 52 }), fc.nat(2))
    .map(([power, offset]) => 2 ** power + offset - 1)
  const property = fc.property(fc.oneof(fc.maxSafeNat(), fc.nat(), nearUnit), (bytes) => {
    const exact = BigInt(bytes) * 100n
    const [low, high] = [inBinaryUnits(bytes, 'floor'), inBinaryUnits(bytes, 'ceil')].map(
      hundredths,
    )
    expect(low <= exact && exact <= high).toBe(true)
    expect((high - low) * 99n <= exact).toBe(true)
  })
  fc.assert(property, seeded())
})
