import { createHash } from 'node:crypto'
import { mkdir, open, rm, rmdir, stat } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { tryLock } from 'fs-native-extensions'
import {
  entriesOf,
  foldersIn,
  INCOMING,
  readIfPresent,
  unlessMissing,
  writeWhole,
} from '../files.ts'
import { Refusal } from '../refusal.ts'
import type { Bucket, ListedObject, StoredObject } from './bucket.ts'

const LOCK_PATIENCE_MS = 10_000
const LONGEST_WRITE_MS = 3_600_000

export class FolderBucket implements Bucket {
  readonly address: string

  constructor(folder: string) {
    this.address = folder
  }

  async read(key: string): Promise<StoredObject | null> {
    const bytes = await readIfPresent(join(this.address, key))
    return bytes && { bytes, tag: createHash('sha256').update(bytes).digest('hex') }
  }

  write(key: string, bytes: Buffer): Promise<void> {
    return writeWhole(join(this.address, key), bytes)
  }

  swap(key: string, bytes: Buffer, tag: string | null): Promise<boolean> {
    const path = join(this.address, key)
    return whileLocked(dirname(path), async () => {
      if (((await this.read(key))?.tag ?? null) !== tag) return false
      await writeWhole(path, bytes, { flush: true })
      return true
    })
  }

  /** Leaves out hidden files, but for what a killed writer left, so that a prune removes that too. */
  async list(prefix: string): Promise<ListedObject[]> {
    const listed: ListedObject[] = []
    for (const entry of await entriesOf(join(this.address, prefix))) {
      const key = `${prefix}${entry.name}`
      const isIncoming = entry.name.startsWith(INCOMING)
      if (entry.name.startsWith('.') && !isIncoming) continue
      if (entry.isDirectory()) {
        listed.push(...(await this.list(`${key}/`)))
      } else {
        const status = await unlessMissing(stat(join(this.address, key)))
        if (!status || (isIncoming && Date.now() - status.mtimeMs < LONGEST_WRITE_MS)) continue
        listed.push({ key, modified: status.mtime })
      }
    }
    return listed
  }

  folders(prefix: string): Promise<string[]> {
    return foldersIn(join(this.address, prefix))
  }

  /** As in a bucket, a folder goes with its last file. */
  async remove(key: string): Promise<void> {
    await rm(join(this.address, key), { force: true })
    for (let folder = dirname(key); folder !== '.'; folder = dirname(folder)) {
      const wasEmpty = await rmdir(join(this.address, folder)).then(
        () => true,
        () => false,
      )
      if (!wasEmpty) return
    }
  }
}

/** The system frees the lock when its process dies, so a crash leaves none behind. */
async function whileLocked<T>(folder: string, work: () => Promise<T>): Promise<T> {
  await mkdir(folder, { recursive: true })
  const path = join(folder, '.lock')
  const lock = await open(path, 'a')
  try {
    const giveUpAt = Date.now() + LOCK_PATIENCE_MS
    while (!tryLock(lock.fd)) {
      if (Date.now() > giveUpAt) throw new Refusal(`Another command keeps ${path} locked.`)
      await sleep(10)
    }
    return await work()
  } finally {
    await lock.close()
  }
}
