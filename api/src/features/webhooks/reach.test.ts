import { seeded } from '@berth/contracts/fuzz'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { addressesFor, mayDial } from './reach.ts'

const words = (text: string) => text.trim().split(/\s+/)

test('only public addresses may be dialled', () => {
  const refused = words(`
    0.0.0.0 10.0.0.1 100.64.0.0 100.127.255.255 127.0.0.1 127.255.0.9 168.63.129.16 169.254.0.1
    172.16.0.0 172.31.255.255 192.0.0.8 192.0.2.1 192.168.1.1 198.19.0.1 224.0.0.1 240.0.0.1 255.255.255.255
    :: ::1 ::10.0.0.1 ::ffff:127.0.0.1 ::ffff:a00:1 ::ffff:0:a00:1 64:ff9b::a00:1 64:ff9b:1::1 100::1
    2001::1 2001:db8::1 2002:7f00:1:: fc00::1 fdff::1 fe80::1 fe80::1%eth0 fec0::1 ff02::1 nonsense`)
  const open = words(`
    9.255.255.255 11.0.0.0 100.63.255.255 100.128.0.0 172.15.255.255 172.32.0.0 223.255.255.255
    2001:200::1 2a00::1 ::ffff:11.0.0.1 64:ff9b::b00:1 2002:b00:1::`)
  expect(refused.filter((address) => mayDial(address, []))).toEqual([])
  expect(open.filter((address) => !mayDial(address, []))).toEqual([])
})

test('an IPv4 address is judged alike inside any IPv6 form', () => {
  fc.assert(
    fc.property(fc.ipV4(), (address) => {
      const hex = Buffer.from(address.split('.').map(Number)).toString('hex')
      const groups = `${hex.slice(0, 4)}:${hex.slice(4)}`
      for (const form of [`::ffff:${address}`, `64:ff9b::${groups}`, `2002:${groups}::1`]) {
        expect(mayDial(form, []), form).toBe(mayDial(address, []))
      }
    }),
    seeded(),
  )
})

test('the operator opens the listed subnets, and no others', () => {
  const allowed = ['10.1.2.3/16', '127.0.0.1', 'fd00::/64']
  const asked = words('10.1.0.0 10.2.0.0 127.0.0.1 127.0.0.2 ::ffff:10.1.9.9 fd00::5 fd00:1::5 ::1')
  expect(asked.filter((address) => mayDial(address, allowed))).toEqual(
    words('10.1.0.0 127.0.0.1 ::ffff:10.1.9.9 fd00::5'),
  )
})

test.for(
  words('2130706433 0x7f000001 0177.0.0.1 127.1 127.0.0.1. １２７。０。０。１ [::ffff:127.0.0.1]'),
)('the host %s is seen to be loopback', async (host) => {
  const reach = { allowed: [], resolve: () => Promise.reject(new Error('It is no name.')) }
  await expect(addressesFor(reach, new URL(`http://${host}/`))).rejects.toThrow('is a private')
})

test("a name's private addresses are left out", async () => {
  const found = ['10.0.0.1', '11.0.0.1'].map((address) => ({ address, family: 4 }))
  const reach = { allowed: [], resolve: () => Promise.resolve(found) }
  expect(await addressesFor(reach, new URL('https://billing.test/'))).toEqual([found[1]])
})
