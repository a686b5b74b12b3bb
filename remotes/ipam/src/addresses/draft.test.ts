import { REQUIRED, validate } from '@berth/contracts'
import { describe, expect, test } from 'vitest'
import { BLANK, draftSchema, rangeFrom, tidy } from './draft.ts'
import { previewOf } from './preview.ts'

const ONE = { ...BLANK, gateway: '192.0.2.1' }
const RANGE = { ...ONE, kind: 'range' } as const

describe('a draft', () => {
  test.each([
    { address: '192.0.2.10/24' },
    { address: ' 192.0.2.10 / 24 ' },
    { address: '１９２．０．２．１０／２４' },
    { address: '192.0.2.10/24', cidr: '16' },
    { address: '192.0.2.10', cidr: '/24' },
    { address: '192.0.2.10', cidr: '255.255.255.0' },
    { address: '192.0.2.10/255.255.255.0' },
    { address: '192.0.2.10', gateway: '192.0.2.1/24' },
  ])('reads %o as the clean input', (typed) => {
    const clean = { ...ONE, address: '192.0.2.10', cidr: '24' }
    expect(tidy({ ...ONE, ...typed })).toEqual(clean)
    expect(validate(draftSchema, { ...ONE, ...typed }).ok).toBe(true)
  })

  test.each([
    ['192.0.2.0/24', '192.0.2.255'],
    ['2001:db8::/120', '2001:db8::ff'],
    ['192.0.2.10/24', ''],
    ['192.0.2.0/99', ''],
    ['192.0.2.0', ''],
  ])('ends a range from %s at “%s”', (starting_address, last) => {
    expect(tidy({ ...RANGE, starting_address }).ending_address).toBe(last)
  })

  test.each([
    [{ ...RANGE, starting_address: '192.0.2.0 – 192.0.2.255', cidr: '24' }],
    [{ ...ONE, address: '192.0.2.0-192.0.2.255/24' }],
    [{ ...ONE, address: '192.0.2.0/24', ending_address: '192.0.2.9' }],
  ])('reads %o as a range', (typed) => {
    expect(tidy(typed)).toMatchObject({
      kind: 'range',
      starting_address: '192.0.2.0',
      ending_address: '192.0.2.255',
      cidr: '24',
    })
  })

  test.each(['192.0.2.0/31', '192.0.2.0', '2001:db8::/64', '192.0.2.1-'])(
    'leaves %s as one entry',
    (address) => {
      expect(tidy({ ...ONE, address, cidr: '24' }).kind).toBe('one')
    },
  )

  test('keeps a last address that was typed', () => {
    const typed = { ...RANGE, starting_address: '192.0.2.0/24', ending_address: '192.0.2.9' }
    expect(tidy(typed).ending_address).toBe('192.0.2.9')
  })

  test('neither checks nor sends the fields that are off screen', () => {
    const draft = { ...RANGE, starting_address: '192.0.2.0/24', address: '?', mac_address: '?' }
    expect(validate(draftSchema, draft).ok).toBe(true)
    expect(rangeFrom(draft)).toEqual({
      is_bulk_action: true,
      starting_address: '192.0.2.0',
      ending_address: '192.0.2.255',
      cidr: '24',
      gateway: '192.0.2.1',
    })
  })

  test('names every missing field at once', () => {
    const errors = { address: [REQUIRED], cidr: [REQUIRED], gateway: [REQUIRED] }
    expect(validate(draftSchema, BLANK)).toEqual({ ok: false, errors })
  })
})

describe('the preview', () => {
  test.each([
    ['192.0.2.0/24', '', { kind: 'count', count: 253, skipped: 3 }],
    ['192.0.2.2/31', '', { kind: 'count', count: 2, skipped: 0 }],
    ['192.0.2.10', '192.0.2.14', { kind: 'count', count: 5, skipped: 0 }],
    ['10.0.0.0/16', '', { kind: 'count', count: 65_534, skipped: 2 }],
    ['10.0.0.0', '10.1.0.0', { kind: 'tooLarge', size: 65_537n }],
    ['2001:db8:5::/64', '', { kind: 'tooLarge', size: 2n ** 64n }],
    ['192.0.2.14', '192.0.2.10', { kind: 'descending' }],
    ['192.0.2.10', '2001:db8::1', { kind: 'mixed' }],
    ['192.0.2.10', '192.0.', null],
  ])('of %s to “%s”', (starting_address, ending_address, preview) => {
    expect(previewOf({ ...RANGE, starting_address, ending_address })).toEqual(preview)
  })

  test.each([
    ['2001:db8:1::/48', 'fe80::1', { kind: 'subnets', count: 65_536, skipped: 0 }],
    ['2001:db8:1::/56', '2001:db8:1::1', { kind: 'subnets', count: 255, skipped: 1 }],
    ['2001:db8::/32', '', { kind: 'tooManySubnets', size: 2n ** 32n }],
    ['2001:db8:1::/80', '', null],
  ])('of the /64s in %s', (address, gateway, preview) => {
    expect(previewOf({ ...BLANK, kind: 'subnets', address, gateway })).toEqual(preview)
  })

  test('tells a whole IPv6 subnet from an address in it', () => {
    expect(previewOf({ ...ONE, address: '2001:db8:5::/64' })).toEqual({ kind: 'subnet' })
    expect(previewOf({ ...ONE, address: '2001:db8:5::1/64' })).toBeNull()
  })
})
