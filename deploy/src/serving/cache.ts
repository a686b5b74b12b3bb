import { rm, stat, utimes } from 'node:fs/promises'
import { join } from 'node:path'
import { REMOTE_MANIFEST } from '@berth/build/manifest'
import { FolderBucket } from '../buckets/folder.ts'
import { unlessMissing } from '../files.ts'
import {
  type Build,
  DamagedFile,
  damageOf,
  findBuild,
  nameOf,
  readAllVerified,
  readVerified,
  unlessUnreadable,
  writeBuild,
} from '../versions/build.ts'
import { isVersionName, prefixOf, Store, type VersionName } from '../versions/store.ts'

const DAY_MS = 86_400_000
const KEPT_DAYS = 30

/**
 * A panel's checked copies of the versions that it serves. With them, open tabs outlast an upgrade
 * of Berth, and pinned remotes an outage of the store.
 */
export class Cache {
  readonly bucket: FolderBucket
  /** Those that this process has checked, by prefix. */
  readonly #checked = new Map<string, Build>()
  readonly #copying = new Map<string, Promise<Build>>()
  readonly #lastDamaged = new Map<string, string>()
  #sweptAt = 0

  constructor(folder: string) {
    this.bucket = new FolderBucket(folder)
  }

  async find(wanted: VersionName): Promise<Build | null> {
    if (!isVersionName(wanted)) return null
    const prefix = prefixOf(wanted)
    const checked = this.#checked.get(prefix)
    if (checked && (await unlessMissing(stat(this.#manifestPath(wanted))))) return checked
    const copy = await findBuild(this.bucket, prefix).catch(unlessUnreadable)
    if (!copy || (await damageOf(copy))) return null
    this.#checked.set(prefix, copy)
    return copy
  }

  /** Throws `DamagedFile`, and copies nothing, unless every file matches its hash. */
  copy(build: Build): Promise<Build> {
    const key = `${build.manifest.version} ${build.manifest.hash}`
    const copying =
      this.#copying.get(key) ?? this.#copy(build).finally(() => this.#copying.delete(key))
    this.#copying.set(key, copying)
    return copying
  }

  /** Once a day, removes the copies that no process has had in use for a month. */
  async sweep(inUse: readonly Build[], now = new Date()): Promise<void> {
    if (now.getTime() - this.#sweptAt < DAY_MS) return
    this.#sweptAt = now.getTime()
    for (const build of inUse) {
      await unlessMissing(utimes(this.#manifestPath(versionNameOf(build)), now, now))
    }
    for (const copy of await new Store(this.bucket).folders()) {
      const folder = join(this.bucket.address, prefixOf(copy))
      // Another process may be sweeping too.
      const status = await unlessMissing(stat(this.#manifestPath(copy)).catch(() => stat(folder)))
      if (!status || now.getTime() - status.mtimeMs < KEPT_DAYS * DAY_MS) continue
      this.#checked.delete(prefixOf(copy))
      await rm(folder, { recursive: true, force: true })
    }
  }

  async #copy(build: Build): Promise<Build> {
    const { manifest } = build
    const present = await this.find(versionNameOf(build))
    if (present?.manifest.hash === manifest.hash) return present
    const copy = { manifest, bucket: this.bucket, prefix: prefixOf(versionNameOf(build)) }
    try {
      // A damaged version is tried again on each page load, which should cost one read.
      const suspect = this.#lastDamaged.get(manifest.hash)
      if (suspect) await readVerified(build, suspect)
      await writeBuild(copy, await readAllVerified(build))
    } catch (error) {
      if (error instanceof DamagedFile) this.#lastDamaged.set(manifest.hash, error.file)
      throw error
    }
    this.#checked.set(copy.prefix, copy)
    return copy
  }

  #manifestPath(version: VersionName): string {
    return join(this.bucket.address, prefixOf(version), REMOTE_MANIFEST)
  }
}

function versionNameOf(build: Build): VersionName {
  return { name: nameOf(build), version: build.manifest.version }
}
