/** Reads a private key as it arrives from a terminal, a chat, a JSON file or a password manager. */

import { createPrivateKey } from 'node:crypto'
import { plain } from '@berth/contracts'
import { publicKeyOf } from '../../drivers/libvirt/index.ts'
import { invalid, type Refusal } from '../../http/refusals.ts'

const ARMOUR = /BEGIN\s+((?:\w+\s+)?PRIVATE)\s+KEY(.*?)END\s+(?:\w+\s+)?PRIVATE\s+KEY/s
/** In OpenSSH's own format, the name of the cipher follows the magic word and a length. */
const OPENSSH_CIPHER = /^openssh-key-v1.{5}(aes|chacha|3des)/s
const OPENSSH_START = /b3BlbnNzaC1rZXktdjE.*/s

/** Gives it in a form that the driver takes. No refusal quotes it. */
export function readPrivateKey(pasted: string): string {
  const text = plain(pasted).replace(/(?<!\\)\\+[rn]/g, '\n')
  if (/ENCRYPTED\s+PRIVATE\s+KEY|Proc-Type:\s*4,ENCRYPTED|Encryption:\s*aes/.test(text)) {
    throw hasPassphrase()
  }
  if (text.includes('PuTTY-User-Key-File')) {
    throw refusal('This is a PuTTY key. Export it from PuTTYgen as an OpenSSH key, and paste that.')
  }
  if ((text.match(/BEGIN\s+(\w+\s+)?PRIVATE/g) ?? []).length > 1) {
    throw refusal('These are several keys. Paste only one.')
  }
  const [, kind = 'OPENSSH PRIVATE', body = OPENSSH_START.exec(text)?.[0]] = ARMOUR.exec(text) ?? []
  if (body === undefined) {
    throw /AAAA[BCEG]\w|PUBLIC\s+KEY/.test(text) && !text.includes('PRIVATE')
      ? refusal('This is a public key. Paste the private one: the file without “.pub”.')
      : unreadable()
  }

  const bytes = Buffer.from(body.replace(/[^A-Za-z\d+/]/g, ''), 'base64')
  if (OPENSSH_CIPHER.test(bytes.toString('latin1'))) throw hasPassphrase()
  const pem = armoured(kind.replace(/\s+/, ' '), bytes)
  const key = kind === 'PRIVATE' ? fromPkcs8(pem) : pem
  if (key === null || publicKeyOf(key) === null) throw unreadable()
  return key
}

function armoured(kind: string, bytes: Buffer): string {
  const lines = bytes.toString('base64').replace(/.{1,64}/g, '$&\n')
  return `-----BEGIN ${kind} KEY-----\n${lines}-----END ${kind} KEY-----\n`
}

/** The SSH library reads RSA and ECDSA keys only in their older PEM forms. */
function fromPkcs8(pem: string): string | null {
  try {
    const key = createPrivateKey(pem)
    const type = key.asymmetricKeyType === 'rsa' ? 'pkcs1' : 'sec1'
    return key.export({ format: 'pem', type }).toString()
  } catch {
    return null
  }
}

function hasPassphrase(): Refusal {
  return refusal(
    'This key is protected by a passphrase, which Berth cannot type. Use one without, or let Berth make a key.',
  )
}

function unreadable(): Refusal {
  return refusal(
    'This is not a whole private key as ssh-keygen writes it. Paste it from its BEGIN line to its END line.',
  )
}

function refusal(problem: string): Refusal {
  return invalid('ssh_private_key', problem)
}
