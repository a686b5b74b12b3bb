import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from 'node:crypto'

export const KEY_BYTES = 32

const CIPHER = 'aes-256-gcm'
const NONCE_BYTES = 12
const TAG_BYTES = 16
const FORMAT = 'v1:'

/**
 * Encrypts the secrets that Berth must be able to read back. Store what it seals alone in a column
 * named `sealed_…`, where a change of key finds it.
 */
export class Vault {
  /** Names the key in messages and backups, and gives nothing of it away. */
  readonly keyId: string
  readonly #key: Buffer

  constructor(key: Buffer) {
    this.#key = key
    this.keyId = this.derive('key id', '').toString('hex').slice(0, 12)
  }

  /** A key for another purpose. */
  derive(purpose: string, salt: string): Buffer {
    return Buffer.from(hkdfSync('sha256', this.#key, salt, `berth ${purpose}`, KEY_BYTES))
  }

  seal(secret: string): string {
    const nonce = randomBytes(NONCE_BYTES)
    const cipher = createCipheriv(CIPHER, this.#key, nonce)
    const encrypted = Buffer.concat([cipher.update(secret, 'utf8'), cipher.final()])
    return FORMAT + Buffer.concat([nonce, cipher.getAuthTag(), encrypted]).toString('base64')
  }

  /** Throws if the key is another, or the text was altered. */
  open(sealed: string): string {
    const bytes = Buffer.from(sealed.slice(FORMAT.length), 'base64')
    const decipher = createDecipheriv(CIPHER, this.#key, bytes.subarray(0, NONCE_BYTES), {
      authTagLength: TAG_BYTES,
    })
    decipher.setAuthTag(bytes.subarray(NONCE_BYTES, NONCE_BYTES + TAG_BYTES))
    const encrypted = bytes.subarray(NONCE_BYTES + TAG_BYTES)
    return Buffer.concat([decipher.update(encrypted), decipher.final()]).toString('utf8')
  }

  opens(sealed: string): boolean {
    try {
      this.open(sealed)
      return true
    } catch {
      return false
    }
  }
}
