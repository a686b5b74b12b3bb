import { createPrivateKey, generateKeyPairSync } from 'node:crypto'
import ssh2 from 'ssh2'
import { expect, test } from 'vitest'
import { makeKeyPair, publicKeyOf } from '../../drivers/libvirt/index.ts'
import { readPrivateKey } from './pasted-key.ts'

const openssh = makeKeyPair()
const pem = (key, type, more = {}) => String(key.export({ format: 'pem', type, ...more }))
const rsa = pem(generateKeyPairSync('rsa', { modulusLength: 1024 }).privateKey, 'pkcs1')
const ecdsa = pem(generateKeyPairSync('ec', { namedCurve: 'P-256' }).privateKey, 'sec1')
const locked = { cipher: 'aes-128-cbc', passphrase: 'secret' }

const PASTES: Record<string, (key: string) => string> = {
  'as it is': (key) => key,
  'from Windows': (key) => `\uFEFF${key.replaceAll('\n', '\r\n')}`,
  'from a one-line field': (key) => key.replaceAll('\n', ' '),
  'without any break': (key) => key.replaceAll('\n', ''),
  'from JSON': (key) => JSON.stringify(key),
  'from YAML': (key) => `key: |\n${key.replace(/^/gm, '    ')}`,
  'from a terminal': (key) => `root@kvm1:~# cat .ssh/id\n${key}root@kvm1:~# `,
  'from a quoted mail': (key) => key.replace(/^/gm, '> ').replaceAll(' ', '\u00A0'),
  'from a word processor': (key) => key.replaceAll('-----', '——-'),
  'with its public half': (key) => `${openssh.publicKey}\n${key}`,
}

test.for(Object.entries(PASTES))('a key pasted %s is the same key', ([, paste]) => {
  for (const key of [openssh.privateKey, rsa, ecdsa]) {
    expect(publicKeyOf(readPrivateKey(paste(key)))).toBe(publicKeyOf(key) ?? 'unreadable')
  }
})

test('a key in PKCS #8, or without its first and last line, is the same key', () => {
  for (const key of [rsa, ecdsa]) {
    expect(readPrivateKey(pem(createPrivateKey(key), 'pkcs8'))).toBe(key)
  }
  const bare = openssh.privateKey.replace(/^-.*$/gm, '')
  expect(`${publicKeyOf(readPrivateKey(bare))} berth`).toBe(openssh.publicKey)
})

const withPassphrase = ssh2.utils.generateKeyPairSync('ecdsa', {
  bits: 256,
  passphrase: 'secret',
  cipher: 'aes256-cbc',
  rounds: 1,
})

test.for([
  ['a passphrase, in OpenSSH', withPassphrase.private, /passphrase/],
  ['a passphrase, in PEM', pem(createPrivateKey(rsa), 'pkcs1', locked), /passphrase/],
  ['a passphrase, in PKCS #8', pem(createPrivateKey(rsa), 'pkcs8', locked), /passphrase/],
  ['PuTTY', 'PuTTY-User-Key-File-3: ssh-ed25519\nEncryption: none\n', /PuTTYgen/],
  ['the public half', openssh.publicKey, /public key/],
  ['two keys', rsa + ecdsa, /several/],
  ['a lost line', openssh.privateKey.split('\n').toSpliced(3, 1).join('\n'), /not a whole/],
  ['a cut in the header', openssh.privateKey.slice(0, 62), /not a whole/],
  ['a lost end', rsa.slice(0, 400), /not a whole/],
  ['a path', '~/.ssh/id_ed25519', /not a whole/],
] as const)('a refusal names %s', ([, pasted, problem]) => {
  expect(() => readPrivateKey(pasted)).toThrow(problem)
})
