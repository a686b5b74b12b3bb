import { join } from 'node:path'
import type { Bucket } from '../buckets/bucket.ts'
import type { Platform } from '../checks/platform.ts'
import { review } from '../checks/review.ts'
import type { Environment } from '../environments/environment.ts'
import { pinOf } from '../environments/pins.ts'
import { foldersIn } from '../files.ts'
import { type Build, buildIn, nameOf, unlessUnreadable } from '../versions/build.ts'
import { isVersionName, Store, type VersionName } from '../versions/store.ts'
import { Cache } from './cache.ts'
import { coalesced } from './coalesced.ts'
import { Follower, SlowStore } from './follower.ts'
import { LATE, withPatience } from './patience.ts'
import { type ServedRemote, serve } from './served.ts'

const PATIENCE_MS = 5000

/** The remotes that a panel serves at one moment, by name. */
export interface Release {
  environment: Environment | null
  remotes: readonly ServedRemote[]
}

interface ReleasesOptions {
  bucket: Bucket
  cacheDir: string
  /** Holds `<name>/dist` for each remote that comes with Berth. */
  bundledDir: string
  /** Null follows the bundled remotes. */
  environment: string | null
  /** What the host provides. Null while it is not built. */
  berth(): Promise<Pick<Platform, 'version' | 'provides'> | null>
  /** Told why a change was not followed. */
  onFault(error: Error): void
  patienceMs?: number
}

/** Follows the environment and the bundled builds while the panel runs. It never writes to the store. */
export class Releases {
  readonly store: Store
  readonly cache: Cache
  readonly #options: ReleasesOptions
  readonly #patienceMs: number
  readonly #follower: Follower | null
  readonly #bundled = new Map<string, ServedRemote>()
  readonly #folders = coalesced(() => this.store.folders())
  readonly bundled = coalesced(() => this.#readBundled())

  constructor(options: ReleasesOptions) {
    const { bucket, cacheDir, bundledDir, environment, onFault, patienceMs = PATIENCE_MS } = options
    this.#options = options
    this.#patienceMs = patienceMs
    const store = (this.store = new Store(bucket))
    const cache = (this.cache = new Cache(cacheDir))
    const bundledNames = (): Promise<string[]> => foldersIn(bundledDir)
    this.#follower =
      environment === null
        ? null
        : new Follower({
            store,
            cache,
            environment,
            bundledNames,
            bundled: this.bundled,
            patienceMs,
            onFault,
          })
  }

  /** Why the last good pins are kept, if they are. */
  get fault(): string | null {
    return this.#follower?.fault ?? null
  }

  current(): Promise<Release> {
    return this.withPreviews({})
  }

  /** Takes versions by remote. It ignores them unless the environment allows and the store has them. */
  async withPreviews(versions: Readonly<Record<string, string>>): Promise<Release> {
    const [bundled, berth] = await Promise.all([this.bundled(), this.#options.berth()])
    const followed = await this.#follower?.current()
    const environment = followed?.environment ?? null
    const usual = [
      ...bundled.filter((remote) => !pinOf(environment?.remotes ?? {}, nameOf(remote))),
      ...(followed?.remotes ?? []),
    ]
    await this.cache.sweep([...bundled, ...usual]).catch(this.#options.onFault)

    const previews = environment?.previews ? await this.#previews(versions) : []
    const kept = usual.filter((remote) => !previews.some((each) => nameOf(each) === nameOf(remote)))
    const remotes = review([...kept, ...previews], berth)
    return { environment, remotes: remotes.toSorted((a, b) => (nameOf(a) < nameOf(b) ? -1 : 1)) }
  }

  /** Any version that is cached or published: a tab keeps the one that it loaded. */
  async find(wanted: VersionName): Promise<Build | null> {
    if (!isVersionName(wanted)) return null
    const cached = await this.cache.find(wanted)
    if (cached) return cached
    // Another process may have served a version that this one has yet to copy.
    await this.bundled()
    return (await this.cache.find(wanted)) ?? this.#fetch(wanted)
  }

  /** Anyone may ask for any version, so all of them share one listing instead of a read each. */
  async #fetch(wanted: VersionName): Promise<Build | null> {
    const isWanted = ({ name, version }: VersionName): boolean =>
      name === wanted.name && version === wanted.version
    const folders = await withPatience(this.#patienceMs, this.#folders())
    if (folders === LATE) throw new SlowStore(this.store)
    if (!folders.some(isWanted)) return null
    const remote = await this.#published(wanted)
    return remote?.problems.length === 0 ? remote : null
  }

  async #previews(versions: Readonly<Record<string, string>>): Promise<ServedRemote[]> {
    const found = Object.entries(versions).map(async ([name, version]) => {
      const asking = withPatience(this.#patienceMs, this.#published({ name, version }))
      const remote = await asking.catch((): typeof LATE => LATE)
      if (remote !== LATE) return remote
      // Only the store can say that it was pruned. While that is down, the copy goes on.
      const copy = await this.cache.find({ name, version })
      return copy && serve(this.cache, copy, 'preview')
    })
    return (await Promise.all(found)).filter((remote) => remote !== null)
  }

  async #published(wanted: VersionName): Promise<ServedRemote | null> {
    const build = await this.store.find(wanted).catch(unlessUnreadable)
    return build && serve(this.cache, build, 'preview')
  }

  /** While a rebuild empties and fills `dist`, the previous build serves. */
  async #readBundled(): Promise<ServedRemote[]> {
    const { bundledDir } = this.#options
    const remotes = (await foldersIn(bundledDir)).map(async (name) => {
      const build = await buildIn(join(bundledDir, name, 'dist')).catch(unlessUnreadable)
      const remote = build && (await serve(this.cache, build, 'bundled'))
      const isBetter = remote && (remote.problems.length === 0 || !this.#bundled.has(name))
      if (isBetter) this.#bundled.set(name, remote)
      return this.#bundled.get(name) ?? []
    })
    return (await Promise.all(remotes)).flat()
  }
}
