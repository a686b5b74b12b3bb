/**
 * A backup file, as docs/panel-backups.md describes it:
 *
 *   signature | header: a line of JSON | body: gzip in AES-256-GCM | its tag | SHA-256 of all that
 *
 * Every format keeps the signature, the header's `format` and the checksum where they are.
 */

import { createCipheriv, createHash, randomBytes } from 'node:crypto'
import { promisify } from 'node:util'
import { gzip } from 'node:zlib'
import * as v from 'valibot'
import type { Vault } from '../installation/vault.ts'
import { VERSION } from '../version.ts'

export const FORMAT = 1
export const EXTENSION = '.backup'

/** Like PNG's, it does not survive a change of encoding or of line endings. */
export const SIGNATURE = Buffer.from('\x89BERTH\r\n\x1a\n', 'latin1')
export const CIPHER = 'aes-256-gcm'
/** Constant, since each file has a key of its own. */
export const NONCE = Buffer.alloc(12)
export const TAG_BYTES = 16
export const CHECKSUM_BYTES = 32

/** It is quoted in messages before anything vouches for it. */
const word = v.pipe(v.string(), v.regex(/^[\w.+-]{1,100}$/))

export const headerOfAnyFormat = v.object({ format: v.number() })

export const headerSchema = v.object({
  format: v.literal(FORMAT),
  release: word,
  taken_at: v.pipe(v.string(), v.isoTimestamp()),
  migrations: v.pipe(v.array(word), v.nonEmpty()),
  key_id: word,
  salt: word,
})

export type Header = v.InferOutput<typeof headerSchema>

/** The body's lines: one of these, or a row of the table last named, as an array of text and null. */
export const sectionSchema = v.union([
  v.object({ table: v.string(), columns: v.array(v.string()) }),
  v.object({ sequence: v.string(), value: v.string() }),
])

export type Section = v.InferOutput<typeof sectionSchema>

export function fileKey(vault: Vault, { salt }: Header): Buffer {
  return vault.derive('backup', salt)
}

/** The bytes of a backup file. Each of the body's `parts` is whole lines. */
export async function* encode(
  vault: Vault,
  contents: Pick<Header, 'taken_at' | 'migrations'>,
  parts: AsyncIterable<string> | Iterable<string>,
): AsyncGenerator<Buffer> {
  const salt = randomBytes(32).toString('hex')
  const header: Header = {
    format: FORMAT,
    release: VERSION,
    ...contents,
    key_id: vault.keyId,
    salt,
  }
  const head = Buffer.concat([SIGNATURE, Buffer.from(`${JSON.stringify(header)}\n`)])
  const cipher = createCipheriv(CIPHER, fileKey(vault, header), NONCE).setAAD(head)
  const checksum = createHash('sha256')
  function counted(bytes: Buffer): Buffer {
    checksum.update(bytes)
    return bytes
  }

  yield counted(head)
  // Several gzip members in a row read as one.
  for await (const part of parts) yield counted(cipher.update(await promisify(gzip)(part)))
  yield counted(Buffer.concat([cipher.final(), cipher.getAuthTag()]))
  yield checksum.digest()
}
