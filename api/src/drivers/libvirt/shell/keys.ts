import { createHash } from 'node:crypto'
import ssh2 from 'ssh2'

export interface KeyPair {
  privateKey: string
  /** A line for `authorized_keys`. */
  publicKey: string
}

/** Ed25519. */
export function makeKeyPair(comment = 'berth'): KeyPair {
  const made = ssh2.utils.generateKeyPairSync('ed25519', { comment })
  // ssh2 drops a key's leading zero bytes, and cannot read such a key again.
  if (publicKeyOf(made.private) === null) return makeKeyPair(comment)
  return { privateKey: made.private, publicKey: made.public }
}

/** Without a comment. Null for anything but a private key that needs no passphrase. */
export function publicKeyOf(privateKey: string): string | null {
  const key = ssh2.utils.parseKey(privateKey)
  if (!key || key instanceof Error || !key.isPrivateKey()) return null
  return `${key.type} ${key.getPublicSSH().toString('base64')}`
}

export interface HostKey {
  /** As `ssh-keygen -l` prints it: `SHA256:…`. */
  fingerprint: string
  /** Such as `ssh-ed25519`. */
  type: string
  /** As in `known_hosts`, after the host's name. */
  publicKey: string
}

export function hostKeyOf(blob: Buffer): HostKey {
  const digest = createHash('sha256').update(blob).digest('base64').replace(/=+$/, '')
  const typeLength = blob.length < 4 ? 0 : blob.readUInt32BE(0)
  const type = blob.toString('latin1', 4, 4 + typeLength).replace(/[^\w@.-]/g, '')
  return { fingerprint: `SHA256:${digest}`, type, publicKey: `${type} ${blob.toString('base64')}` }
}
