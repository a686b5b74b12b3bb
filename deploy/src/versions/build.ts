import {
  integrityOf,
  parseRemoteManifest,
  REMOTE_MANIFEST,
  type RemoteManifest,
} from '@berth/build/manifest'
import pMap from 'p-map'
import type { Bucket } from '../buckets/bucket.ts'
import { FolderBucket } from '../buckets/folder.ts'
import { Refusal, refusing } from '../refusal.ts'
import { remembering } from '../remembering.ts'

export const FILES_AT_ONCE = 16
const MOST_FILES = 5000
const MOST_MEGABYTES = 100

const parseManifest = remembering(parseRemoteManifest)

/** A built remote: its `dist`, a published version, or a panel's copy of either. */
export interface Build {
  manifest: RemoteManifest
  bucket: Bucket
  prefix: string
}

export class UnreadableManifest extends Refusal {}

/** For `catch`, where a manifest that cannot be parsed counts as none. */
export function unlessUnreadable(error: unknown): null {
  if (error instanceof UnreadableManifest) return null
  throw error
}

export class DamagedFile extends Refusal {
  readonly file: string

  constructor({ bucket, prefix }: Build, file: string, fault: string) {
    super(`${bucket.address}/${prefix}${file} ${fault}.`)
    this.file = file
  }
}

export function nameOf({ manifest }: Pick<Build, 'manifest'>): string {
  return manifest.declaration.name
}

export async function findBuild(bucket: Bucket, prefix: string): Promise<Build | null> {
  const key = `${prefix}${REMOTE_MANIFEST}`
  const stored = await bucket.read(key)
  if (!stored) return null
  const source = `${bucket.address}/${key}`
  const parse = (): RemoteManifest => parseManifest(stored.bytes.toString(), source)
  return { manifest: refusing(parse, UnreadableManifest), bucket, prefix }
}

export function buildIn(folder: string): Promise<Build | null> {
  return findBuild(new FolderBucket(folder), '')
}

export async function readVerified(build: Build, file: string): Promise<Buffer> {
  const stored = await build.bucket.read(`${build.prefix}${file}`)
  if (!stored) throw new DamagedFile(build, file, `is missing, though ${REMOTE_MANIFEST} lists it`)
  const [found, listed] = [integrityOf(stored.bytes), build.manifest.files[file] ?? '']
  if (found === listed) return stored.bytes
  const hashes = `it has ${found.slice(0, 19)}…, not ${listed.slice(0, 19)}…`
  throw new DamagedFile(build, file, `does not match its hash in ${REMOTE_MANIFEST} (${hashes})`)
}

export type Files = readonly (readonly [file: string, bytes: Buffer])[]

export async function readAllVerified(build: Build): Promise<Files> {
  const files = Object.keys(build.manifest.files)
  const tooLarge = (limit: string): Refusal =>
    new Refusal(`${nameOf(build)} is too large: a remote may have at most ${limit}.`)
  if (files.length > MOST_FILES) throw tooLarge(`${MOST_FILES} files`)
  let size = 0
  async function read(file: string): Promise<Files[number]> {
    const bytes = await readVerified(build, file)
    size += bytes.length
    if (size > MOST_MEGABYTES * 1e6) throw tooLarge(`${MOST_MEGABYTES} MB`)
    return [file, bytes]
  }
  return pMap(files, read, { concurrency: FILES_AT_ONCE })
}

/** Null if every file is as the manifest says. */
export function damageOf(build: Build): Promise<DamagedFile | null> {
  return readAllVerified(build).then(
    () => null,
    (error: unknown) => (error instanceof DamagedFile ? error : Promise.reject(error)),
  )
}

/** The manifest goes last: until it is there, nothing finds the build. */
export async function writeBuild({ manifest, bucket, prefix }: Build, files: Files): Promise<void> {
  await pMap(files, ([file, bytes]) => bucket.write(`${prefix}${file}`, bytes), {
    concurrency: FILES_AT_ONCE,
  })
  await bucket.write(`${prefix}${REMOTE_MANIFEST}`, Buffer.from(JSON.stringify(manifest, null, 2)))
}
