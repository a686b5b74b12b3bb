import { nameSchema } from '@berth/build/manifest'
import * as v from 'valibot'
import type { Bucket, StoredObject } from '../buckets/bucket.ts'
import { Refusal, someOf } from '../refusal.ts'
import {
  type Environment,
  formatEnvironment,
  historySchema,
  parseEnvironment,
  type Revision,
} from './environment.ts'
import { parseJsonFile } from './json-file.ts'

/** Panels read the file on each page load, so older revisions move out, this many at a time. */
const ARCHIVED_AT_ONCE = 50

export interface StoredEnvironment extends Environment {
  tag: string
}

export class StaleWrite extends Refusal {}

export class Environments {
  readonly #bucket: Bucket

  constructor(bucket: Bucket) {
    this.#bucket = bucket
  }

  async names(): Promise<string[]> {
    const files = await this.#bucket.list('environments/')
    const names = files.map(({ key }) => /^environments\/(.+)\.json$/.exec(key)?.[1])
    return names.filter((name) => v.is(nameSchema, name)).toSorted()
  }

  async find(name: string): Promise<StoredEnvironment | null> {
    const file = await this.#bucket.read(keyOf(name))
    return file && this.parse(name, file)
  }

  async get(name: string): Promise<StoredEnvironment> {
    return this.parse(name, await this.file(name))
  }

  async file(name: string, known?: StoredObject): Promise<StoredObject> {
    const file = await this.#bucket.read(keyOf(name), known)
    if (file) return file
    const others = await this.names()
    const choices = others.length > 0 ? `The store has: ${someOf(others, 20)}. ` : ''
    throw new Refusal(
      `There is no environment "${name}": ${this.#placeOf(name)} does not exist. ${choices}To add it, run \`berth remotes create ${name}\`.`,
    )
  }

  parse(name: string, { bytes, tag }: StoredObject): StoredEnvironment {
    return { ...parseEnvironment(name, bytes, this.#placeOf(name)), tag }
  }

  /** Refuses if the file is no longer the one that `before` was read from. */
  async append(name: string, before: StoredEnvironment | null, next: Revision): Promise<void> {
    const history = [...(before?.history ?? []), next]
    if (history.length > 2 * ARCHIVED_AT_ONCE) {
      const old = history.splice(0, ARCHIVED_AT_ONCE)
      const key = `history/${name}/${old[0]?.revision}.json`
      await this.#bucket.write(key, Buffer.from(JSON.stringify(old)))
    }
    const bytes = formatEnvironment(next, history)
    // What cannot be read back would freeze every panel at its last good pins.
    this.parse(name, { bytes, tag: '' })
    if (await this.#bucket.swap(keyOf(name), bytes, before?.tag ?? null)) return
    throw new StaleWrite(
      `Someone else changed ${name} while this command ran, so it wrote nothing. See \`berth remotes history --env ${name}\`, then run it again.`,
    )
  }

  /** With the revisions that have moved out of the file, oldest first. */
  async wholeHistory({ name, history }: Environment): Promise<Revision[]> {
    const first = history[0]?.revision ?? 1
    if (first === 1) return history
    const keys = (await this.#bucket.list(`history/${name}/`)).map(({ key }) => key)
    const archives = keys
      .filter((key) => key.endsWith('.json'))
      .map(async (key) => {
        const file = await this.#bucket.read(key)
        return file
          ? parseJsonFile(historySchema, file.bytes, `${this.#bucket.address}/${key}`)
          : []
      })
    const older = (await Promise.all(archives)).flat().filter(({ revision }) => revision < first)
    return [...older.toSorted((a, b) => a.revision - b.revision), ...history]
  }

  #placeOf(name: string): string {
    return `${this.#bucket.address}/${keyOf(name)}`
  }
}

function keyOf(name: string): string {
  const checked = v.safeParse(nameSchema, name)
  if (checked.success) return `environments/${name}.json`
  throw new Refusal(`"${name}" cannot name an environment. ${checked.issues[0].message}`)
}
