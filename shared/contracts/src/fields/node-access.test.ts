import { expect, test } from 'vitest'
import { formatNodeAddress, parseNodeAddress, parseNodeToken } from './node-access.ts'

test.each([
  ['pve.example.com', 'pve.example.com:8006'],
  ['https://pve.example.com:8006/#v1:0:18:4:::::::', 'pve.example.com:8006'],
  [' “HTTPS://PVE.Example.com.:8006/api2/json”\r\n', 'pve.example.com:8006'],
  ['https://pve.example.com/?console=shell', 'pve.example.com:443'],
  ['pve.example.com:443', 'pve.example.com:443'],
  ['http://pve', 'pve:8006'],
  ['１９２．０．２．７：８００７\u200B', '192.0.2.7:8007'],
  ['2001:DB8:0::7', '[2001:db8::7]:8006'],
  ['[2001:db8::7]', '[2001:db8::7]:8006'],
  ['https://[2001:db8::7]:8007/', '[2001:db8::7]:8007'],
  ['knoten.müller.example', 'knoten.xn--mller-kva.example:8006'],
])('%j is the address %s', (pasted, address) => {
  expect(formatNodeAddress(parseNodeAddress(pasted))).toBe(address)
  expect(parseNodeAddress(address)).toEqual(parseNodeAddress(pasted))
})

test.each([
  '',
  '8006',
  '192.0.2',
  '192.0.2.300',
  'pve:0',
  'pve:70000',
  'pve:web',
  'root@pve',
  'ssh://pve',
  'pve one',
  'fe80::1%eth0',
  '-pve',
  'https://',
])('%j is no address', (pasted) => expect(parseNodeAddress(pasted)).toBeNull())

test.each([
  'berth@pve!panel=1f-2e',
  ' berth@pve!panel = 1f-2e\r\n',
  'PVEAPIToken=berth@pve!panel=1f-2e',
  '│ berth@pve!panel=1f-2e │',
  "'Authorization: PVEAPIToken=berth@pve!panel=1f-2e'",
  'ｂｅｒｔｈ＠ｐｖｅ！ｐａｎｅｌ＝1f-2e',
])('%j is a token', (pasted) => {
  expect(parseNodeToken(pasted)).toEqual({ id: 'berth@pve!panel', secret: '1f-2e' })
})

test.each([
  'berth@pve!panel',
  'berth@pve!panel=',
  'berth@pve=1f',
  'berth!panel=1f',
  'berth@pve!panel=1f 2e',
])('%j is no token', (pasted) => expect(parseNodeToken(pasted)).toBeNull())
