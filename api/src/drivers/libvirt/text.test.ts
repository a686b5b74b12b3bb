/** Whatever people write stays text: in the shell, in XML and in YAML. */
import { execFileSync } from 'node:child_process'
import { seeded } from '@berth/contracts/fuzz'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { parse as parseYaml } from 'yaml'
import { cloudInitFiles } from './seed/cloud-init.ts'
import { readIsoFile, writeIso } from './seed/iso.ts'
import { lines, print, sh } from './sh.ts'
import { element, formatXml, parseXml, valueAt } from './xml.ts'

const SYNTAX = [
  ...Array.from(`'"\\$\`;&|<>(){}[]*?~!#%@:,-= \t\n\ré😀\u0085\u2028`),
  '$(id)',
  ']]>',
  '&amp;',
  '\n---\n',
  ': ',
  '{{ x }}',
]
const texts = fc.sample(fc.string({ unit: fc.constantFrom(...SYNTAX), maxLength: 12 }), seeded(300))

const run = (script) => execFileSync('sh', { input: script.source })

test('a value is one word to the shell, also inside a script that a script prints', () => {
  const script = lines(texts.map((text) => sh`printf '%s\0' ${text}`))
  expect(String(run(script)).split('\0')).toEqual([...texts, ''])
  expect(String(run(sh`${print(script.source)} | sh`)).split('\0')).toEqual([...texts, ''])
  expect(String(run(sh`set -- ${[texts, null, false]}; echo $#`))).toBe(`${texts.length}\n`)
})

test('bytes reach the node as they are, and a NUL is never cut off in silence', () => {
  const bytes = Buffer.from(Array.from({ length: 256 }, (_, byte) => byte))
  expect(run(print(bytes))).toEqual(bytes)
  expect(() => sh`rm ${'a\0b'}`).toThrow('NUL')
})

test('text and attributes come back from XML as they went in', () => {
  // XML itself makes spaces of these in an attribute.
  for (const text of texts.map((one) => one.replace(/[\t\n\r]/g, ' '))) {
    const parsed = parseXml(formatXml(element('disk', {}, element('source', { file: text }, text))))
    expect([valueAt(parsed, 'source/@file'), valueAt(parsed, 'source')]).toEqual([text, text])
    expect(parsed.children).toHaveLength(1)
  }
})

test("an operator's CDATA section keeps its text", () => {
  const written = formatXml(parseXml('<note><![CDATA[<b> & ]]>more</note>'))
  expect(valueAt(parseXml(written), '')).toBe('<b> & more')
})

const SETTINGS = {
  serverUuid: 'u',
  hostname: 'web-1.example.com',
  loginUser: 'debian',
  passwordHash: '$6$salt$hash',
  sshKeys: [],
  nameservers: ['2001:db8::53'],
  macAddress: '52:54:00:12:34:56',
  ipv4: { address: '192.0.2.10', prefix: 32, gateway: '198.51.100.1' },
  ipv6: { address: '2001:db8::10', prefix: 64, gateway: 'fe80::1' },
}

/** cloud-init reads YAML 1.1, where `52:54:00:12:34:56` is a number and `no` is false. */
const seedOf = (changes) =>
  Object.fromEntries(
    Object.entries(cloudInitFiles({ ...SETTINGS, ...changes })).map(([name, text]) => [
      name,
      parseYaml(text, { version: '1.1' }),
    ]),
  )

test("keys' comments and names stay text to cloud-init", () => {
  const seed = seedOf({ sshKeys: texts, hostname: 'no', loginUser: '0x10' })
  expect(seed['user-data']).toMatchObject({
    ssh_authorized_keys: texts,
    hostname: 'no',
    user: { name: '0x10' },
  })
  expect(seed['network-config'].ethernets.eth0.match.macaddress).toBe(SETTINGS.macAddress)
  expect(cloudInitFiles({ ...SETTINGS, sshKeys: texts })['user-data']).not.toMatch(/[\u0085\u2028]/)
})

test('SSH takes the password only without keys, and each change makes a new instance', () => {
  const [without, withKey] = [seedOf({}), seedOf({ sshKeys: ['ssh-ed25519 AAAA'] })]
  expect([without, withKey].map((seed) => seed['user-data'].ssh_pwauth)).toEqual([true, false])
  expect(without['meta-data']).toEqual(seedOf({})['meta-data'])
  expect(without['meta-data']).not.toEqual(withKey['meta-data'])
  expect(without['meta-data']).not.toEqual(seedOf({ ipv6: null })['meta-data'])
})

test('files of any size come back from the seed', () => {
  const files = { 'user-data': 'é'.repeat(5000), 'meta-data': '', 'berth.json': 'x'.repeat(2048) }
  const image = writeIso('cidata', files)
  for (const [name, text] of Object.entries(files)) expect(readIsoFile(image, name)).toBe(text)
  expect(readIsoFile(image, 'other')).toBeNull()
  expect(readIsoFile(Buffer.alloc(0), 'berth.json')).toBeNull()
})
