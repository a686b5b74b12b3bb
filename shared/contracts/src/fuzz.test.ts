import { isIP } from 'node:net'
import { expect } from 'vitest'
import german from '../locales/de_DE/messages.json' with { type: 'json' }
import * as fields from './index.ts'
import { formatIp, parseIp } from './ip.ts'
import { SAMPLE_KEYS } from './ssh/testing/samples.ts'
import { fuzz, type Parser, through } from './testing/fuzz.ts'

const SHA256 = '0123456789abcdef'.repeat(4)
const [ED25519, RSA, ECDSA] = SAMPLE_KEYS.map(({ key }) => key)
const wrapped = (text: string, width: number) =>
  text.match(new RegExp(`.{1,${width}}`, 'g')).join('\n')

/** What a field gives is stored and shown in its form again, so the field must take it unchanged. */
function field(schema, samples: string[], more: Partial<Parser> = {}): Parser {
  return { samples, read: through(schema), write: String, ...more }
}
const like = (pattern: RegExp) => ({ check: (value) => expect(String(value)).toMatch(pattern) })

fuzz({
  'an IP address': {
    samples: ['192.0.2.1', '2001:db8::1', '::ffff:192.0.2.1', '1:2:3:4:5:6:7:8', '::'],
    read(text) {
      const ip = parseIp(text)
      expect(ip?.family).toBe(text.includes('%') ? undefined : { 4: 'ipv4', 6: 'ipv6' }[isIP(text)])
      return ip
    },
    write: formatIp,
    runs: 1000,
  },
  'an address field': field(fields.ipAddress(), ['192.0.2.1', '2001:db8::1', '::ffff:1.2.3.4'], {
    check: (address) => expect(parseIp(address)).not.toBeNull(),
    cases: [['::ffff:00.2.3.4', null]],
  }),
  'a MAC address': field(
    fields.macAddress(),
    ['BC:24:11:00:00:01', 'bc24.1100.0001'],
    like(/^[\da-f][02468ace](:[\da-f]{2}){5}$/),
  ),
  'a host name': field(fields.hostname(), ['web-1.example.com'], like(/^[\w.-]{1,253}$/)),
  'a whole number': field(fields.integer(1, 70_000), ['42', ' 3 '], like(/^\d{1,5}$/)),
  'a moment': field(fields.moment(), ['2028-02-29T00:00:00Z', '2026-01-31T23:30:00.5-05:00'], {
    check: (moment) => new Date(moment).toISOString(),
  }),
  'a time of day': field(
    fields.timeOfDay(),
    ['03:30', '3.30 p.m.', '0330', '12h00'],
    like(/^([01]\d|2[0-3]):[0-5]\d$/),
  ),
  'a time zone': field(fields.timeZone(), ['Europe/Berlin', 'america/new york', 'UTC'], {
    check: (timeZone) => new Date(0).toLocaleString('en', { timeZone }),
    runs: 100,
  }),
  'a list of ports': field(fields.portList(), ['22, 8000-8100', '1 : 65535;53', 'any'], {
    check(entries) {
      for (const [first, last = first] of entries.map((entry) => entry.split('-').map(Number))) {
        expect(1 <= first && first <= last && last <= 65_535).toBe(true)
      }
    },
  }),
  'a list of networks': field(
    fields.networkList(),
    ['192.0.2.7/24, 10.0.0.1', '[2001:db8::1] / 64 ::2'],
    like(/^[\da-f.:/,]*$/),
  ),
  'a list of nameservers': field(
    fields.nameservers(),
    ['192.0.2.53, [2001:db8::53]', 'nameserver 9.9.9.9\nnameserver ::1'],
    { check: (addresses) => expect(addresses.filter((address) => !isIP(address))).toEqual([]) },
  ),
  "a rule's comment": field(fields.ruleComment(), ['Office\r\nand home']),
  'pasted public keys': field(
    fields.sshKeys(),
    [
      `${ED25519} token:42 ops@example.com\n# Another\n"${ECDSA} laptop"`,
      wrapped(`${RSA} a comment that goes on`, 80),
      `---- BEGIN SSH2 PUBLIC KEY ----\nComment: "a \\\nb"\n${wrapped(ED25519.split(' ')[1], 64)}\n---- END SSH2 PUBLIC KEY ----`,
    ],
    {
      check(keys) {
        for (const key of keys) expect(key).toMatch(/^(ssh|ecdsa|sk)-\S+ AAAA[\w+/=]+( .+)?$/)
      },
      write: (keys) => keys.join('\n'),
      runs: 400,
    },
  ),
  'a checksum': field(
    fields.checksum(),
    [SHA256, `SHA256 (a.iso) = ${SHA256}`, `${SHA256.slice(32)} *a.iso`],
    { check: (digits) => expect(fields.algorithmOf(digits)).toBeDefined() },
  ),
  'a download link': field(
    fields.downloadLink(),
    ['https://me:pw@example.com:8443/a%20b/c.iso?x=1#y', '<http://[2001:db8::1]/a>'],
    { check: (link) => expect(fields.isoNameIn(link)).toMatch(/^[\w-][\w.-]*\.iso$/) },
  ),
  'a web address': field(fields.webAddress(), ['https://example.com/help', 'example.com:8443/a'], {
    check(address) {
      const { protocol, username, password } = new URL(address)
      expect(protocol + username + password).toMatch(/^https?:$/)
    },
  }),
  "a node's address": field(
    fields.nodeAddress(),
    ['https://pve.example.com:8006/#v1', '192.0.2.5', '[2001:db8::5]:443', '2001:db8::5'],
    { write: fields.formatNodeAddress },
  ),
  "a node's token": field(
    fields.nodeToken(),
    ['berth@pve!panel=1f-2e', 'Authorization: PVEAPIToken=root@pam!a.b=1f-2e'],
    { write: ({ id, secret }) => `${id}=${secret}` },
  ),
  "a certificate's fingerprint": field(
    fields.fingerprint(),
    [SHA256, `sha256 Fingerprint=${'AB:'.repeat(31)}AB`],
    like(/^([\dA-F]{2}:){31}[\dA-F]{2}$/),
  ),
  'an SSH address': field(
    fields.sshAddress(),
    ['ssh -p 2222 root@kvm1.example.com', 'qemu+ssh://root@[2001:db8::5]:22/system', '192.0.2.5'],
    { write: (to) => `${to.user ? `${to.user}@` : ''}${fields.formatNodeAddress(to)}` },
  ),
  'a host key': field(fields.hostKey(), [`256 ${SAMPLE_KEYS[0].fingerprint} root@kvm1 (ED25519)`]),
})

const translate = fields.translator(
  { ...german, 'On {0}, {1} of {2}: {3}': 'Am {0:date}, {1:number} von {2:names}: {3:text}' },
  'de-DE',
)

fuzz({
  'a message to translate': {
    samples: [
      'On 1 March 2026 (UTC), 65,536 of a, b and 3 more: Must be at most 191 characters.',
      'This field is required. Must be a whole number.',
    ],
    read: translate,
    cases: [['On 99 March 2026, 1 of a: b', 'Am 99 March 2026, 1 von a: b']],
    check(translated, english) {
      if (!english.includes('undefined'))
        expect(translated).not.toMatch(/undefined|NaN|Invalid Date/)
    },
  },
  "a message's values": {
    samples: ['web-1 is still used by a, b and c.'],
    read: (text) => fields.valuesIn(text, fields.partsOf('{0} is still used by {1}.')),
    check: ([one, other], text) => expect(`${one} is still used by ${other}.`).toBe(text),
  },
})
