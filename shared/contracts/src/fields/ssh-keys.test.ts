import { generateKeyPairSync } from 'node:crypto'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { SAMPLE_KEYS } from '../ssh/testing/samples.ts'
import { sshKeys } from './ssh-keys.ts'
import { validate } from '../validate.ts'
import { seeded } from '../testing/fuzz.ts'

const KEYS = SAMPLE_KEYS.map(({ key }) => key)
const [ED25519, RSA, ECDSA] = KEYS

/** The keys, or the refusal. */
function read(pasted: string) {
  const result = validate(sshKeys(), pasted)
  return result.ok ? result.value : result.errors[''][0]
}

const cutAt = (width: number, line: string) => line.match(new RegExp(`.{1,${width}}`, 'gu'))
const atWords = (width: number, line: string) =>
  line.match(new RegExp(`\\S.{0,${width - 1}}(?= |$)|\\S+`, 'gu'))

function rfc4716(line: string) {
  const [, blob, ...comment] = line.split(' ')
  return [
    '---- BEGIN SSH2 PUBLIC KEY ----',
    'x-origin: an:other header',
    cutAt(20, `Comment: "${comment.join(' ')}"`).join('\\\n'),
    ...cutAt(70, blob),
    '---- END SSH2 PUBLIC KEY ----',
  ].join('\n')
}

const comments = fc.constantFrom(
  '',
  'work',
  'ops@example.com',
  'token:42 ops@example.com',
  'Zoë’s "spare" laptop, kept at the office on the second floor',
)
const keyLists = fc
  .uniqueArray(fc.tuple(fc.constantFrom(...KEYS), comments), { minLength: 1, selector: ([k]) => k })
  .map((keys) => keys.map((parts) => parts.join(' ').trim()))

describe('SSH keys read the same', () => {
  const forms = fc.oneof(
    fc.constant((line) => line),
    fc.constant(rfc4716),
    fc.constant((line) => `“${line}”`),
    fc.constant((line) => line.replaceAll(' ', '\u00A0')),
    fc.constant((line) => atWords(72, line).join('\n')),
    fc
      .constantFrom(64, 72, 76, 80, 100, 120)
      .map((width) => (line) => cutAt(width, line).join('\n')),
  )

  test('in any form, with any line ending, and among blank lines', () => {
    const endings = fc.constantFrom('\n', '\r\n', '\r')
    const gaps = fc.constantFrom('\n', '\n\n', '\n \t\n# a note\n')
    fc.assert(
      fc.property(keyLists, forms, endings, gaps, (keys, form, ending, gap) => {
        const pasted = `\uFEFF${keys.map(form).join(gap)}\n`.replaceAll('\n', ending)
        expect(read(pasted)).toEqual(keys)
      }),
      seeded(300),
    )
  })

  test('when cut at any width, several in a row', () => {
    fc.assert(
      fc.property(keyLists, fc.integer({ min: 40, max: 79 }), (keys, width) => {
        expect(read(keys.flatMap((line) => cutAt(width, line)).join('\n'))).toEqual(keys)
      }),
      seeded(300),
    )
  })

  test.for([
    ['quoted as a whole', `'${ED25519} a\n${RSA} b'`],
    [
      'quoted in a reply',
      `> ${ED25519} a\n>\n${cutAt(72, `${RSA} b`)
        .map((line) => `> ${line}`)
        .join('\n')}`,
    ],
    ['in a code block', `\`\`\`text\n${ED25519} a\n${RSA} b\n\`\`\``],
    ['joined without a line break', `${ED25519} a${RSA} b`],
    ['through a one-line input', `${ED25519} a ${cutAt(72, `${RSA} b`).join(' ')}`],
    ['twice', `${ED25519} a\n${RSA} b\n${rfc4716(`${ED25519} again`)}`],
    ['with odd hyphens', `${ED25519.replace('-', '\u2011')}\ta\n  ${RSA}\u200B b  `],
  ])('%s', ([, pasted]) => {
    expect(read(pasted)).toEqual([`${ED25519} a`, `${RSA} b`])
  })

  test('with their comments exact, and their padding restored', () => {
    const line = `${ED25519} two  spaces\ta tab, 'quotes' #1 <b> 🔑 "PRIVATE KEY"`
    expect(read(`${line}\n${ECDSA.replace(/=$/, '')}`)).toEqual([line, ECDSA])
  })
})

describe('SSH keys are refused', () => {
  test('by line, wherever they are cut, even if the comment would fill the gap', () => {
    for (const key of KEYS) {
      const whole = key.replace(/=+$/, '')
      for (let length = key.indexOf(' '); length < whole.length; length++) {
        const comment = 'A'.repeat(Math.min(whole.length - length, 20))
        const pasted = `\n${key.slice(0, length)} ${comment}\n${ED25519}`
        expect(read(pasted)).toBe('Line 2 is cut short or damaged.')
      }
    }
  })

  const weak = `ssh-rsa ${btoa(`\0\0\0\x07ssh-rsa\0\0\0\x01\x03\0\0\0\x40${'\x7f'.repeat(64)}`)}`
  test.for([
    [`${ED25519} a\nnot a key`, 'Line 2 is not an RSA, Ed25519 or ECDSA public key'],
    [`${cutAt(72, RSA).join('\n')}\n${ED25519.split(' ')[1]}`, 'Line 7 is not an RSA'],
    [rfc4716(RSA).replace(/\n.{70}\n/, '\n'), 'Line 1 is cut short'],
    [ED25519.replace('ssh-ed25519', 'ssh-rsa'), 'damaged'],
    [`from="192.0.2.1" ${ED25519}`, 'has options'],
    ['ssh-dss AAAAB3NzaC1kc3M=', 'DSA'],
    ['-----BEGIN PUBLIC KEY-----\nMCowBQYDK2VwAyEA', 'ssh-keygen -i'],
    [weak, 'under 1,024 bits'],
    [`${ED25519} \u001B[2J`, 'control characters'],
    ['a'.repeat(65_537), 'at most 65,536'],
    ['\n'.repeat(65_000), 'at most 4,000 lines'],
  ])('with the cause (%#)', ([pasted, cause]) => {
    expect(read(pasted)).toContain(cause)
  })

  const pem = (type: string, options: object, encoding: object) =>
    generateKeyPairSync(type, options).privateKey.export({ format: 'pem', ...encoding })
  const pems = [
    pem('rsa', { modulusLength: 1024 }, { type: 'pkcs1' }),
    pem('ed25519', {}, { type: 'pkcs8' }),
    pem('ec', { namedCurve: 'P-256' }, { type: 'sec1' }),
    pem('ec', { namedCurve: 'P-256' }, { type: 'pkcs8' }),
    pem('ec', { namedCurve: 'P-521' }, { type: 'sec1' }),
  ]
  test.for([
    ['OpenSSH', '-----BEGIN OPENSSH PRIVATE KEY-----'],
    ['OpenSSH', btoa('openssh-key-v1\0 and the rest')],
    ['PuTTY', 'PuTTY-User-Key-File-3: ssh-ed25519\nEncryption: none'],
    ['SSH2', '---- BEGIN SSH2 ENCRYPTED PRIVATE KEY ----'],
    ['PEM', pem('ed25519', {}, { type: 'pkcs8', cipher: 'aes-128-cbc', passphrase: 'a phrase' })],
    ...pems.flatMap((key) => [key, key.replace(/-.*\n/g, '')]).map((key) => ['PEM', key]),
  ])('if private, by name and without an echo: %s (%#)', ([format, pasted]) => {
    expect(read(`${ED25519}\r\n${pasted}`)).toBe(
      `This is a private key (${format} format). Keep it secret, and use the public key: the .pub file.`,
    )
  })
})
