import fc from 'fast-check'
import { expect, test } from 'vitest'
import * as contracts from './index.ts'
import { seeded } from './testing/fuzz.ts'

const { validate, hostname, systemPassword, text, urlFor } = contracts

test.for([
  [
    hostname(),
    ['a', 'web-1.example.com', `${'a'.repeat(63)}.b`],
    ['a..b', 'a-.b', 'a_b', 'a'.repeat(64), 'a.'],
  ],
  [
    systemPassword(),
    ['Blue7~river', 'Blue7`river', '        '],
    ['short', 'tab\there1', '$6$salt$hash'],
  ],
  [
    contracts.moment(),
    ['2028-02-29T00:00:00Z', '2026-01-31T23:30:00-05:00'],
    ['2026-02-29T00:00:00Z', '2026-04-31T00:00:00Z', '2026-01-31', '2026-01-31T00:00:00'],
  ],
  [text(2), ['🚢🚢', ' ab '], ['abc', '', 'a\n\u0000']],
])('a field accepts and refuses as documented (%#)', ([field, good, bad]) => {
  expect(good.filter((value) => !validate(field, value).ok)).toEqual([])
  expect(bad.filter((value) => validate(field, value).ok)).toEqual([])
})

const FINGERPRINT = `${'AB:'.repeat(31)}AB`

test.for([
  [hostname(), 'ｗｅｂ‑1。example.com\u200B', 'web-1.example.com'],
  [contracts.ipAddress(), '\u202A１９２。０。２。７\u202C', '192.0.2.7'],
  [contracts.macAddress(), 'ＢＣ–24–11–00–00–01\u200B', 'bc:24:11:00:00:01'],
  [contracts.macAddress(), 'bc 24 11 00 00 01', 'bc:24:11:00:00:01'],
  [contracts.fingerprint(), `sha256 Fingerprint=${FINGERPRINT}\r\n`, FINGERPRINT],
  [contracts.fingerprint(), `│ ${FINGERPRINT.replaceAll(':', '：')}\u200B │`, FINGERPRINT],
  [contracts.tokenId(), '“berth＠pve!panel”', 'berth@pve!panel'],
  [
    contracts.nodeToken(),
    'PVEAPIToken="berth@pve!panel=1f"',
    { id: 'berth@pve!panel', secret: '1f' },
  ],
  [contracts.tokenSecret(), '"1f‑2e"', '1f-2e'],
  [contracts.webAddress(), '<https://example.com/help\u200B>', 'https://example.com/help'],
  [contracts.webAddress(), 'ｈｔｔｐｓ：／／example.com', 'https://example.com'],
  [contracts.createCoterm.body.entries.fqdn, 'Console。example.com\u200B', 'console.example.com'],
  [contracts.createNode.body.forms[0].entries.fqdn, 'ＰＶＥ.example.com', 'pve.example.com'],
  [contracts.createNode.body.forms[0].entries.vm_storage, 'local–lvm', 'local-lvm'],
])('a pasted value is read as the clean one (%#)', ([field, pasted, value]) => {
  expect(validate(field, pasted)).toEqual({ ok: true, value })
})

test('a host with an umlaut is still an address after many thousand others', () => {
  const field = contracts.webAddress()
  const verdicts = Array.from({ length: 20_000 }, () => validate(field, 'https://münchen.de').ok)
  expect(verdicts.indexOf(false)).toBe(-1)
})

test('no input makes a contract throw, or refuse in the library’s own words', () => {
  const schemas = Object.values(contracts).flatMap((value) =>
    [value.body?.forms ?? value.body ?? [], value.query ?? []].flat(),
  )
  const inputs = fc.nat(schemas.length - 1).chain((index) => {
    const names = fc.constantFrom(...Object.keys(schemas[index].entries))
    return fc.tuple(fc.constant(index), fc.dictionary(names, fc.jsonValue({ maxDepth: 2 })))
  })
  fc.assert(
    fc.property(inputs, ([index, input]) => {
      expect(JSON.stringify(validate(schemas[index], input).errors ?? {})).not.toMatch(
        /Invalid \w+: /,
      )
    }),
    seeded(2000),
  )
})

test('a URL carries any text as one parameter', () => {
  expect(
    urlFor('/a/:id/b', { id: '../x?y' }, { 'filter[*]': 'a&b', none: null, skipped: undefined }),
  ).toBe('/a/..%2Fx%3Fy/b?filter%5B*%5D=a%26b&none=')
})
