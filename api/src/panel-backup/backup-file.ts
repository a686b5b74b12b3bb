import { createDecipheriv, createHash } from 'node:crypto'
import { createReadStream } from 'node:fs'
import { stat } from 'node:fs/promises'
import { pipeline } from 'node:stream'
import { buffer } from 'node:stream/consumers'
import { createGunzip } from 'node:zlib'
import * as v from 'valibot'
import { stateAfter } from '../database/schema.ts'
import { reasonOf } from '../errors.ts'
import type { Vault } from '../installation/vault.ts'
import { StartupError } from '../startup-error.ts'
import { VERSION } from '../version.ts'
import {
  CHECKSUM_BYTES,
  CIPHER,
  FORMAT,
  fileKey,
  type Header,
  headerOfAnyFormat,
  headerSchema,
  NONCE,
  type Section,
  SIGNATURE,
  sectionSchema,
  TAG_BYTES,
} from './format.ts'

const LONGEST_HEAD = 256 * 1024
/** The signature's first byte may have become several, behind a byte order mark or blank lines. */
const MANGLED_START = /^[\s?\x80-\xff]*BERTH\W+format/
const BATCH_CHARACTERS = 512 * 1024

/** Rows stay the JSON that the database wrote, and that it will read. */
export type Entry = Section | { rows: string[] }

/** A backup whose checksum holds, and which this release can restore. */
export class BackupFile {
  readonly path: string
  readonly header: Header
  readonly bytes: number
  readonly #head: Buffer

  private constructor(path: string, bytes: number, head: Buffer) {
    this.path = path
    this.bytes = bytes
    this.#head = head
    this.header = parseHeader(path, head.subarray(SIGNATURE.length).toString())
  }

  /** It needs no key, so a damaged file is never taken for a wrong key. */
  static async open(path: string): Promise<BackupFile> {
    try {
      const file = await stat(path)
      if (!file.isFile()) throw new StartupError(`${path} is not a file.`)
      if (file.size === 0) throw new StartupError(`${path} is empty.`)
      const start = await buffer(slice(path, 0, LONGEST_HEAD))
      requireSignature(path, start)
      await requireChecksum(path, file.size)
      const head = start.subarray(0, start.indexOf('\n', SIGNATURE.length) + 1)
      return new BackupFile(path, file.size, head)
    } catch (error) {
      if (error instanceof StartupError) throw error
      throw new StartupError(`Cannot read ${path}: ${reasonOf(error)}.`)
    }
  }

  /** Reads all of it, and gives the number of rows. Nothing is unpacked before the key vouches for it. */
  async verify(vault: Vault): Promise<number> {
    for await (const _bytes of this.#decrypted(vault));
    let rows = 0
    for await (const entry of this.entries(vault)) if ('rows' in entry) rows += entry.rows.length
    return rows
  }

  /** Throws at the end if the file has changed meanwhile, so commit only after that. */
  async *entries(vault: Vault): AsyncGenerator<Entry> {
    let rows: string[] = []
    let characters = 0
    for await (const line of this.#lines(vault)) {
      const isRow = line.startsWith('[')
      if (rows.length > 0 && (!isRow || characters > BATCH_CHARACTERS)) {
        yield { rows }
        rows = []
        characters = 0
      }
      if (isRow) {
        rows.push(line)
        characters += line.length
      } else {
        yield parseJson(this.path, sectionSchema, line)
      }
    }
    if (rows.length > 0) yield { rows }
  }

  /** Not by `readline`, which also breaks at characters that users' text may hold. */
  async *#lines(vault: Vault): AsyncGenerator<string> {
    // A failure reaches the loop through the last stream.
    const text = pipeline(this.#decrypted(vault), createGunzip(), () => undefined)
    let rest = ''
    try {
      for await (const chunk of text.setEncoding('utf8')) {
        const lines = String(chunk).split('\n')
        lines[0] = rest + lines[0]
        rest = lines.pop() ?? ''
        yield* lines
      }
    } catch {
      throw altered(this.path)
    }
    if (rest !== '') throw altered(this.path)
  }

  async *#decrypted(vault: Vault): AsyncGenerator<Buffer> {
    const tagEnd = this.bytes - CHECKSUM_BYTES
    const bodyEnd = tagEnd - TAG_BYTES
    if (bodyEnd <= this.#head.length) throw altered(this.path)
    const key = fileKey(vault, this.header)
    const decipher = createDecipheriv(CIPHER, key, NONCE, { authTagLength: TAG_BYTES })
    decipher.setAAD(this.#head).setAuthTag(await buffer(slice(this.path, bodyEnd, tagEnd)))
    for await (const bytes of slice(this.path, this.#head.length, bodyEnd)) {
      yield decipher.update(bytes)
    }
    try {
      decipher.final()
    } catch {
      throw altered(this.path)
    }
  }
}

function slice(path: string, start: number, end: number): AsyncIterable<Buffer> {
  return createReadStream(path, { start, end: end - 1 })
}

function requireSignature(path: string, start: Buffer): void {
  if (SIGNATURE.subarray(0, start.length).equals(start.subarray(0, SIGNATURE.length))) return
  const letters = start.toString('latin1', 0, 128).replaceAll('\0', '')
  throw new StartupError(
    MANGLED_START.test(letters)
      ? `${path} was a Berth backup, but has been changed as if it were text, which cannot be undone.\n` +
          'Copy the original again in binary mode, and do not save it from an editor.'
      : `${path} is not a Berth backup. If it is packed in an archive, unpack it first.`,
  )
}

async function requireChecksum(path: string, size: number): Promise<void> {
  const end = size - CHECKSUM_BYTES
  if (end > 0) {
    const checksum = createHash('sha256')
    for await (const bytes of slice(path, 0, end)) checksum.update(bytes)
    if (checksum.digest().equals(await buffer(slice(path, end, size)))) return
  }
  throw new StartupError(
    `${path} is cut short or damaged: its checksum does not match. Copy it again, or use another backup.`,
  )
}

function parseHeader(path: string, line: string): Header {
  const { format } = parseJson(path, headerOfAnyFormat, line)
  if (format > FORMAT) throw fromNewerRelease(path, `format ${format}`)
  const header = parseJson(path, headerSchema, line)
  const unknown = stateAfter(header.migrations).unknown.at(-1)
  if (unknown) throw fromNewerRelease(path, `migration ${unknown}`, `Berth ${header.release}`)
  return header
}

function parseJson<T>(path: string, schema: v.GenericSchema<T>, text: string): T {
  const parsed = v.safeParse(v.pipe(v.string(), v.parseJson(), schema), text)
  if (!parsed.success) throw altered(path)
  return parsed.output
}

function altered(path: string): StartupError {
  return new StartupError(`${path} was altered after Berth wrote it. Use another backup.`)
}

function fromNewerRelease(path: string, novelty: string, maker = 'that release'): StartupError {
  return new StartupError(
    `${path} is from a newer Berth: this release, ${VERSION}, does not know its ${novelty}.\n` +
      `Restore it with ${maker}, or a later one.`,
  )
}
