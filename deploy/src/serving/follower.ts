import { createHash } from 'node:crypto'
import type { StoredObject } from '../buckets/bucket.ts'
import { requireBundled, resolvePin } from '../checks/audit.ts'
import { bySeniority } from '../checks/review.ts'
import { Environments, type StoredEnvironment } from '../environments/environments.ts'
import { type Pin, pinOf } from '../environments/pins.ts'
import { type Build, nameOf, UnreadableManifest } from '../versions/build.ts'
import type { Store } from '../versions/store.ts'
import type { Cache } from './cache.ts'
import { coalesced } from './coalesced.ts'
import { LATE, withPatience } from './patience.ts'
import { blankBuild, type ServedRemote, serve, unreadable } from './served.ts'

export interface Followed {
  environment: StoredEnvironment
  /** By seniority. */
  remotes: ServedRemote[]
}

export class SlowStore extends Error {
  constructor({ bucket }: Store) {
    super(`${bucket.address} is slow to answer.`)
  }
}

interface FollowerOptions {
  store: Store
  cache: Cache
  environment: string
  bundledNames(): Promise<string[]>
  bundled(): Promise<readonly Build[]>
  /** How long a page load waits for the store. */
  patienceMs: number
  /** Told once of each new reason to keep the last good pins. */
  onFault(error: Error): void
}

/** Follows one environment. Its file is read for each page load, so every process agrees at once. */
export class Follower {
  /** Why the last good pins are kept, if they are. */
  fault: string | null = null
  readonly #options: FollowerOptions
  readonly #environments: Environments
  readonly #refresh = coalesced(() => this.#follow())
  #lastGood: Followed | null = null
  #restored: Promise<Followed | null> | undefined
  #lastRead: StoredObject | undefined
  #isStoreAiling = false

  constructor(options: FollowerOptions) {
    this.#options = options
    this.#environments = new Environments(options.store.bucket)
  }

  /** Throws only if this data folder has never seen the environment in a good state. */
  async current(): Promise<Followed> {
    const saved = await (this.#restored ??= this.#saved().catch(() => null))
    this.#lastGood ??= saved
    const refreshed = this.#refresh()
    if (!this.#lastGood) return refreshed
    // A store that hangs or is down delays one round of page loads, not every one.
    if (
      !this.#isStoreAiling &&
      (await withPatience(this.#options.patienceMs, refreshed)) === LATE
    ) {
      this.#isStoreAiling = true
      this.#report(new SlowStore(this.#options.store))
    }
    return this.#lastGood
  }

  #report(fault: Error): void {
    if (fault.message !== this.fault) this.#options.onFault(fault)
    this.fault = fault.message
  }

  async #follow(): Promise<Followed> {
    const { cache, environment, patienceMs } = this.#options
    const slowAt = Date.now() + patienceMs
    let file: StoredObject | undefined
    try {
      file = await this.#environments.file(environment, this.#lastRead)
      this.#lastRead = file
      const followed = await this.#resolve(file)
      if (file.tag !== this.#lastGood?.environment.tag) {
        await cache.bucket.write(this.#savedKey(), file.bytes)
      }
      this.#lastGood = followed
      this.fault = null
      return followed
    } catch (error) {
      if (!this.#lastGood) throw error
      this.#report(error instanceof Error ? error : new Error(String(error)))
      return this.#lastGood
    } finally {
      this.#isStoreAiling = !file || Date.now() > slowAt
    }
  }

  async #resolve(file: StoredObject): Promise<Followed> {
    const last = this.#lastGood?.environment
    const environment =
      last?.tag === file.tag ? last : this.#environments.parse(this.#options.environment, file)
    requireBundled(environment.namedBundled, await this.#options.bundledNames())
    const remotes = await Promise.all(this.#pinned(environment))
    return { environment, remotes }
  }

  #pinned({ history, remotes }: StoredEnvironment): Promise<ServedRemote>[] {
    return bySeniority(history).flatMap((name) => {
      const pin = pinOf(remotes, name)
      return pin ? [this.#serve(name, pin)] : []
    })
  }

  async #serve(name: string, pin: Pin): Promise<ServedRemote> {
    const { store, cache } = this.#options
    const copy = await cache.find({ name, version: pin.version })
    try {
      const build = copy?.manifest.hash === pin.hash ? copy : await resolvePin(store, name, pin)
      return await serve(cache, build, 'pinned')
    } catch (error) {
      if (!(error instanceof UnreadableManifest)) throw error
      const earlier = [...(this.#lastGood?.remotes ?? []), ...(await this.#options.bundled())]
      const likeness = earlier.find((remote) => nameOf(remote) === name)
      return unreadable(likeness ?? blankBuild(cache, name), pin, error)
    }
  }

  /** The last good file of an earlier run, so that a restart outlasts a bad file or an outage too. */
  async #saved(): Promise<Followed | null> {
    const file = await this.#options.cache.bucket.read(this.#savedKey())
    if (!file) return null
    const environment = this.#environments.parse(this.#options.environment, { ...file, tag: '' })
    const settled = await Promise.allSettled(this.#pinned(environment))
    const remotes = settled.flatMap((each) => (each.status === 'fulfilled' ? each.value : []))
    return { environment, remotes }
  }

  #savedKey(): string {
    const { store, environment } = this.#options
    const storeId = createHash('sha256').update(store.bucket.address).digest('hex').slice(0, 12)
    return `last-good/${environment}.${storeId}.json`
  }
}
