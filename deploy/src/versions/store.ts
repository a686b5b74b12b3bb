import { nameSchema, REMOTE_MANIFEST, versionSchema } from '@berth/build/manifest'
import pMap from 'p-map'
import { compareBuild, valid } from 'semver'
import * as v from 'valibot'
import type { Bucket } from '../buckets/bucket.ts'
import { Refusal } from '../refusal.ts'
import {
  type Build,
  damageOf,
  FILES_AT_ONCE,
  findBuild,
  nameOf,
  readAllVerified,
  UnreadableManifest,
  unlessUnreadable,
  writeBuild,
} from './build.ts'

export interface VersionName {
  name: string
  version: string
}

export interface Upload extends VersionName {
  publishedAt: Date
  /** Null while the upload is unfinished, or if its manifest is damaged. */
  hash: string | null
}

export type PublishedVersion = Upload & { hash: string }

export function isVersionName({ name, version }: VersionName): boolean {
  return v.is(nameSchema, name) && v.is(versionSchema, version)
}

export function prefixOf({ name, version }: VersionName): string {
  return `remotes/${name}/${version}/`
}

/** The published versions of every remote. One is there whole or not at all, and never changes. */
export class Store {
  readonly bucket: Bucket
  /** Spares a list from reading every manifest again. */
  readonly #hashes = new Map<string, string>()

  constructor(bucket: Bucket) {
    this.bucket = bucket
  }

  async find(wanted: VersionName): Promise<Build | null> {
    if (!isVersionName(wanted)) return null
    const build = await findBuild(this.bucket, prefixOf(wanted))
    if (!build || (nameOf(build) === wanted.name && build.manifest.version === wanted.version)) {
      return build
    }
    throw new UnreadableManifest(
      `${this.bucket.address}/${prefixOf(wanted)} holds ${nameOf(build)} ${build.manifest.version}. Add versions only with \`berth remotes publish\`.`,
    )
  }

  /** Publishing the same content again finishes an upload or mends a damaged one. */
  async publish(build: Build, version: string): Promise<'added' | 'mended' | 'unchanged'> {
    const wanted = { name: nameOf(build), version }
    const files = await readAllVerified(build)
    const stored = await this.find(wanted).catch(unlessUnreadable)
    const { hash } = build.manifest
    const taken = await this.#claim(wanted, stored?.manifest.hash ?? hash)
    if (taken !== hash) {
      throw new Refusal(
        `${wanted.name} ${version} was already given to other content: the store has the hash ${taken.slice(0, 12)}, and this build ${hash.slice(0, 12)}. A version never changes, even if it was pruned or its upload broke off. Raise the version in package.json and build again, or publish with --as <version>.`,
      )
    }
    if (stored && !(await damageOf(stored))) return 'unchanged'
    // The claim's date is the version's, and keeps `prune` away from this upload.
    if (!stored) await this.bucket.write(claimOf(wanted), Buffer.from(hash))
    const manifest = { ...build.manifest, version }
    await writeBuild({ manifest, bucket: this.bucket, prefix: prefixOf(wanted) }, files)
    return stored ? 'mended' : 'added'
  }

  /** Newest first. */
  async versions(name?: string): Promise<PublishedVersion[]> {
    const uploads = await this.uploads(name)
    return uploads.filter((upload): upload is PublishedVersion => upload.hash !== null)
  }

  /** Finished or not, newest first. */
  async uploads(name?: string): Promise<Upload[]> {
    const [folders, claims] = await Promise.all([this.folders(name), this.bucket.list('claims/')])
    const dates = new Map(claims.map(({ key, modified }) => [key, modified]))
    const describe = async (folder: VersionName): Promise<Upload[]> => {
      const hash = await this.#hashOf(folder)
      const claimed = dates.get(claimOf(folder))
      if (hash && claimed) return [{ ...folder, hash, publishedAt: claimed }]
      // Neither published nor begun: in a shared folder or bucket, it is someone else's.
      if (!hash && !claimed) return []
      // Some servers go on listing a folder after its last file has gone.
      const files = await this.bucket.list(prefixOf(folder))
      const written = new Date(Math.max(...files.map(({ modified }) => modified.getTime())))
      return files.length > 0 ? [{ ...folder, hash, publishedAt: claimed ?? written }] : []
    }
    const uploads = await pMap(folders, describe, { concurrency: FILES_AT_ONCE })
    return uploads.flat().toSorted(newestFirst)
  }

  /** The cheapest list: it reads nothing inside the folders. */
  async folders(only?: string): Promise<VersionName[]> {
    const names = (await this.bucket.folders('remotes/')).filter((name) => (only ?? name) === name)
    const folders = names.map(async (name) =>
      (await this.bucket.folders(`remotes/${name}/`)).map((version) => ({ name, version })),
    )
    return (await Promise.all(folders)).flat().filter(isVersionName)
  }

  /**
   * Makes the version unpinnable, and only then asks whether it may go, so that a pin made a moment
   * ago is seen. Its claim stays: browsers keep a version's files for a year.
   */
  async remove(upload: Upload, isStillUnwanted: () => Promise<boolean>): Promise<boolean> {
    if (upload.hash) await this.#claim(upload, upload.hash)
    const key = `${prefixOf(upload)}${REMOTE_MANIFEST}`
    const manifest = await this.bucket.read(key)
    await this.bucket.remove(key)
    let unwanted = false
    try {
      unwanted = await isStillUnwanted()
    } finally {
      if (!unwanted && manifest) await this.bucket.write(key, manifest.bytes)
    }
    if (!unwanted) return false
    const files = await this.bucket.list(prefixOf(upload))
    await pMap(files, (file) => this.bucket.remove(file.key), { concurrency: FILES_AT_ONCE })
    this.#hashes.delete(prefixOf(upload))
    return true
  }

  /** Gives the hash that the version belongs to: this one, unless another came first. */
  async #claim(version: VersionName, hash: string): Promise<string> {
    if (await this.bucket.swap(claimOf(version), Buffer.from(hash), null)) return hash
    return (await this.bucket.read(claimOf(version)))?.bytes.toString() ?? hash
  }

  async #hashOf(version: VersionName): Promise<string | null> {
    const key = prefixOf(version)
    const hash =
      this.#hashes.get(key) ?? (await this.find(version).catch(unlessUnreadable))?.manifest.hash
    if (hash) this.#hashes.set(key, hash)
    return hash ?? null
  }
}

function claimOf({ name, version }: VersionName): string {
  return `claims/${name}/${version}`
}

/** A bucket's dates may have only whole seconds. */
function newestFirst(a: Upload, b: Upload): number {
  const byVersion = valid(a.version) && valid(b.version) ? compareBuild(b.version, a.version) : 0
  return b.publishedAt.getTime() - a.publishedAt.getTime() || byVersion
}
