import fc from 'fast-check'
import { expect, test } from 'vitest'
import { nameservers, validate } from '../index.ts'
import { formatIp, parseIp } from '../ip.ts'
import { seeded } from '../testing/fuzz.ts'

test.for([
  ['', []],
  [[], []],
  [' 192.0.2.53,\r\n\r\n2001:DB8:0::0053 ; [2001:db8::53]', ['192.0.2.53', '2001:db8::53']],
  ['１９２。０．２．５３\u200b、192.0.2.54', ['192.0.2.53', '192.0.2.54']],
  ['nameserver 192.0.2.53\nnameserver 192.0.2.53', ['192.0.2.53']],
])('nameservers typed as %j are read', ([typed, value]) => {
  expect(validate(nameservers(), typed)).toEqual({ ok: true, value })
})

test.for(['dns.example.com', '192.0.2.53/24', '192.0.2.053', '192.0.2', 'fe80::1%eth0', 'abc'])(
  'the nameserver %s is refused by name',
  (word) => {
    expect(validate(nameservers(), `192.0.2.1 ${word}`).errors).toEqual({
      '': [`“${word}” is not an IPv4 or IPv6 address.`],
    })
  },
)

test('a fifth nameserver is refused', () => {
  const five = [1, 2, 3, 4, 5].map((last) => `192.0.2.${last}`)
  expect(validate(nameservers(), five).errors).toEqual({ '': ['Must be at most 4 addresses.'] })
})

test('a nameserver is spelled as every other address in Berth is', () => {
  fc.assert(
    fc.property(fc.oneof(fc.ipV4(), fc.ipV6()), (spelled) => {
      expect(validate(nameservers(), spelled).value).toEqual([formatIp(parseIp(spelled))])
    }),
    seeded(500),
  )
})
