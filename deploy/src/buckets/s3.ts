import { randomUUID } from 'node:crypto'
import { basename, dirname, join } from 'node:path/posix'
import { Refusal } from '../refusal.ts'
import type { Bucket, ListedObject, StoredObject } from './bucket.ts'
import { LIMITS, S3Client, type S3Reply } from './s3-client.ts'
import { servingHeaders } from './s3-headers.ts'
import { type Action, refusalOf } from './s3-refusals.ts'
import type { S3Settings } from './s3-settings.ts'
import { childrenOf, parseXml, textOf, type XmlElement } from './s3-xml.ts'

/** Tells our write from another of the same bytes. */
const WRITE_ID = 'x-amz-meta-berth-write'
const PROBE = '.conditional-writes'
const PROBE_BYTES = Buffer.from('Berth tests on this object that conditional writes are refused.\n')
const NO_OBJECTS_TAG = `"${'0'.repeat(32)}"`

export class S3Bucket implements Bucket {
  readonly address: string
  readonly #settings: S3Settings
  readonly #client: S3Client
  #probed: Promise<void> | undefined

  constructor(settings: S3Settings, limits = LIMITS) {
    this.address = `s3://${settings.bucket}/${settings.prefix}`.slice(0, -1)
    this.#settings = settings
    this.#client = new S3Client(settings, limits)
  }

  async read(key: string, known?: StoredObject): Promise<StoredObject | null> {
    const reply = await this.#get(key, known && { 'if-none-match': known.tag })
    if (!reply) return null
    if (known && reply.status === 304) return known
    const tag = reply.header('etag')
    if (!tag) throw this.#refusal('read', key, reply)
    // SeaweedFS answers for a folder as if it were an object without a tag.
    return tag === '""' ? null : { bytes: reply.body, tag }
  }

  async write(key: string, bytes: Buffer): Promise<void> {
    const reply = await this.#put(key, bytes)
    if (!isWritten(reply)) throw this.#refusal('write', key, reply)
  }

  async swap(key: string, bytes: Buffer, tag: string | null): Promise<boolean> {
    this.#probed ??= this.#probeBeside(key).catch((error: unknown) => {
      this.#probed = undefined
      throw error
    })
    await this.#probed

    const id = randomUUID()
    const reply = await this.#put(key, bytes, { ...conditionFor(tag), [WRITE_ID]: id })
    if (this.#wasAccepted(key, reply)) return true
    if (!reply.followsDoubt) return false
    // What stood in the way may be our own first attempt.
    if ((await this.#get(key))?.header(WRITE_ID) === id) return true
    // Or that went through and was replaced. Told false, the caller would make its change twice.
    throw new Refusal(
      `The reply to a write of ${this.address}/${key} was lost, and someone else has written it since. See whether your change is there before you repeat it.`,
    )
  }

  async list(prefix: string): Promise<ListedObject[]> {
    const objects = await this.#listAll(prefix, 'Contents')
    return objects
      .map((object) => ({
        key: textOf(object, 'Key').slice(this.#settings.prefix.length),
        modified: new Date(textOf(object, 'LastModified')),
      }))
      .filter(({ key }) => !isFolderMarker(key) && basename(key) !== PROBE)
  }

  async folders(prefix: string): Promise<string[]> {
    const folders = await this.#listAll(prefix, 'CommonPrefixes', { delimiter: '/' })
    return folders.map((folder) => basename(textOf(folder, 'Prefix')))
  }

  async remove(key: string): Promise<void> {
    const reply = await this.#client.send({ method: 'DELETE', key: this.#settings.prefix + key })
    if (reply.status >= 300 && !isMissing(reply)) throw this.#refusal('delete', key, reply)
  }

  /**
   * Some servers accept a condition and ignore it, which would lose writes unnoticed. The probe
   * lies beside the key and stays, so that it needs no rights but those of the swap itself.
   */
  async #probeBeside(key: string): Promise<void> {
    const probe = join(dirname(key), PROBE)
    const accepts = async (tag: string | null): Promise<boolean> => {
      const reply = await this.#put(probe, PROBE_BYTES, conditionFor(tag))
      if (reply.status === 501) throw this.#unconditional()
      return this.#wasAccepted(probe, reply)
    }
    const createsTwice = (await accepts(null)) && (await accepts(null))
    if (createsTwice || (await accepts(NO_OBJECTS_TAG))) throw this.#unconditional()
  }

  #wasAccepted(key: string, reply: S3Reply): boolean {
    if (isWritten(reply)) return true
    if (reply.status === 412 || isMissing(reply)) return false
    throw this.#refusal('write', key, reply)
  }

  async #get(key: string, headers?: Record<string, string>): Promise<S3Reply | null> {
    const reply = await this.#client.send({
      method: 'GET',
      key: this.#settings.prefix + key,
      headers,
    })
    if (isMissing(reply)) return null
    if (reply.status !== 200 && reply.status !== 304) throw this.#refusal('read', key, reply)
    return reply
  }

  #put(key: string, body: Buffer, headers: Record<string, string> = {}): Promise<S3Reply> {
    return this.#client.send({
      method: 'PUT',
      key: this.#settings.prefix + key,
      headers: { ...servingHeaders(key), ...headers },
      body,
    })
  }

  async #listAll(
    prefix: string,
    element: 'Contents' | 'CommonPrefixes',
    options: Record<string, string> = {},
  ): Promise<XmlElement[]> {
    const query: Record<string, string> = {
      'list-type': '2',
      prefix: this.#settings.prefix + prefix,
      ...options,
    }
    const found: XmlElement[] = []
    const tokens = new Set<string>()
    for (;;) {
      const reply = await this.#client.send({ method: 'GET', key: '', query })
      const page = reply.status === 200 ? parseXml(reply.body, 'ListBucketResult') : null
      if (!page) throw this.#refusal('list', prefix, reply)
      found.push(...childrenOf(page, element))
      if (textOf(page, 'IsTruncated') !== 'true') return found

      const token = textOf(page, 'NextContinuationToken')
      if (!token || tokens.has(token)) throw this.#refusal('list', prefix, reply)
      tokens.add(token)
      query['continuation-token'] = token
    }
  }

  #refusal(action: Action, key: string, reply: S3Reply): Refusal {
    return refusalOf(this.#settings, action, this.#settings.prefix + key, reply)
  }

  #unconditional(): Refusal {
    return new Refusal(
      `The server of ${this.address} does not honour If-Match and If-None-Match on writes, so two releases could overwrite each other. Upgrade it, or use another server or a folder.`,
    )
  }
}

function conditionFor(tag: string | null): Record<string, string> {
  return tag === null ? { 'if-none-match': '*' } : { 'if-match': tag }
}

/** A web server at the wrong address may answer 200 to anything, but gives no tag for a write. */
function isWritten(reply: S3Reply): boolean {
  return reply.status === 200 && reply.header('etag') !== undefined
}

/** The status alone would not tell this from a missing bucket, or a wrong address. */
function isMissing(reply: S3Reply): boolean {
  return textOf(reply.error, 'Code') === 'NoSuchKey'
}

/** Consoles and sync tools make these for empty folders. */
function isFolderMarker(key: string): boolean {
  return key.endsWith('/')
}
