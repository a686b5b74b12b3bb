/** What every bucket must do, run against a folder and against a real S3 server. */

import { randomBytes, randomUUID } from 'node:crypto'
import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest'
import { lacksProgram } from '../../../scripts/lib/programs.ts'
import { type BucketStore, newBucketStore } from '../../../scripts/lib/seaweedfs.ts'
import type { Bucket } from './bucket.ts'
import { openBucket } from './open.ts'

const bytes = (text: string) => Buffer.from(text)
const textAt = async (bucket: Bucket, key: string) => (await bucket.read(key))?.bytes.toString()
const keysIn = async (bucket: Bucket, prefix: string) =>
  (await bucket.list(prefix)).map(({ key }) => key).toSorted()

/** Concurrent, because SeaweedFS has racing writers wait for seconds. */
function conforms(openEmpty: () => Bucket, racers: number) {
  test.concurrent('gives back the bytes that were written, under a tag that follows them', async () => {
    const bucket = openEmpty()
    const first = randomBytes(300_000)
    await bucket.write('a/b.bin', first)
    const before = await bucket.read('a/b.bin')
    expect(before?.bytes.equals(first)).toBe(true)
    expect((await bucket.read('a/b.bin'))?.tag).toBe(before?.tag)
    expect((await bucket.read('a/b.bin', before!))?.bytes.equals(first)).toBe(true)

    await bucket.write('a/b.bin', bytes(''))
    const after = await bucket.read('a/b.bin', before!)
    expect(after?.bytes).toHaveLength(0)
    expect(after?.tag).not.toBe(before?.tag)
  })

  test.concurrent('has nothing where nothing was written', async () => {
    const bucket = openEmpty()
    expect(await bucket.read('a/b')).toBeNull()
    expect(await bucket.list('a/')).toEqual([])
    expect(await bucket.folders('a/')).toEqual([])
    await bucket.remove('a/b')
  })

  test.concurrent('keeps keys as they are written', async () => {
    const bucket = openEmpty()
    const folder = "r/1.0.0+a b&<c>'(é)%20/"
    await bucket.write(`${folder}x?y#z=*.js`, bytes('kept'))
    expect(await textAt(bucket, `${folder}x?y#z=*.js`)).toBe('kept')
    expect(await keysIn(bucket, folder)).toEqual([`${folder}x?y#z=*.js`])
    expect(await bucket.folders('r/')).toEqual([folder.slice(2, -1)])
  })

  test.concurrent('lists keys at every depth, and the folders directly below', async () => {
    const bucket = openEmpty()
    const inside = ['r/a/1/deep/x', 'r/a/1/y', 'r/a/2/y', 'r/a/file']
    for (const key of [...inside, 'r/ab/1/y', 'other']) await bucket.write(key, bytes(key))
    expect(await keysIn(bucket, 'r/a/')).toEqual(inside)
    expect((await bucket.folders('r/a/')).toSorted()).toEqual(['1', '2'])
    const [listed] = await bucket.list('r/ab/')
    expect(listed.modified.getTime() / 1e6).toBeCloseTo(Date.now() / 1e6, 0)

    await bucket.remove('r/a/1/y')
    expect(await bucket.read('r/a/1/y')).toBeNull()
    expect(await keysIn(bucket, 'r/a/1/')).toEqual(['r/a/1/deep/x'])
  })

  test.concurrent('lists more than a thousand', async () => {
    const bucket = openEmpty()
    const names = Array.from({ length: 1001 }, (_, index) => String(index)).toSorted()
    for (let at = 0; at < names.length; at += 25) {
      const batch = names.slice(at, at + 25)
      await Promise.all(batch.map((name) => bucket.write(`many/${name}/x`, bytes(''))))
    }
    expect(await keysIn(bucket, 'many/')).toEqual(names.map((name) => `many/${name}/x`))
    expect((await bucket.folders('many/')).toSorted()).toEqual(names)
  })

  test.concurrent('swaps only what is still as it was read', async () => {
    const bucket = openEmpty()
    expect(await bucket.swap('e/x', bytes('one'), null)).toBe(true)
    expect(await bucket.swap('e/x', bytes('one'), null)).toBe(false)
    const { tag } = (await bucket.read('e/x'))!
    expect(await bucket.swap('e/x', bytes('two'), tag)).toBe(true)
    expect(await bucket.swap('e/x', bytes('stale'), tag)).toBe(false)
    expect(await textAt(bucket, 'e/x')).toBe('two')

    expect(await bucket.swap('e/missing', bytes('stale'), tag)).toBe(false)
    expect(await bucket.read('e/missing')).toBeNull()
  })

  test.concurrent.each(['create', 'replace'])(
    `lets one of ${racers} at once %s a key`,
    async (verb) => {
      const bucket = openEmpty()
      if (verb === 'replace') await bucket.write('e/x', bytes('before'))
      const tag = (await bucket.read('e/x'))?.tag ?? null
      const won = await Promise.all(
        Array.from({ length: racers }, (_, index) => bucket.swap('e/x', bytes(`${index}`), tag)),
      )
      expect(won.filter(Boolean)).toHaveLength(1)
      expect(await textAt(bucket, 'e/x')).toBe(`${won.indexOf(true)}`)
    },
  )
}

describe('a folder', () => {
  let folder: string
  beforeAll(async () => {
    folder = await mkdtemp(join(tmpdir(), 'berth-bucket-'))
  })
  afterAll(() => rm(folder, { recursive: true }))

  conforms(() => openBucket(join(folder, randomUUID()), {}), 10)
})

describe.skipIf(lacksProgram('weed'))('SeaweedFS', () => {
  let store: BucketStore
  beforeAll(async () => {
    store = await newBucketStore()
  })
  afterAll(() => store.close())
  const open = (changes: Record<string, string> = {}) => {
    const settings = { ...store.writer, ...changes }
    return openBucket(settings.BERTH_STORE, settings)
  }

  // Its lock lets one waiter in at a time, at ever longer intervals: ten can take over 30 s.
  conforms(() => open({ BERTH_STORE: `s3://releases/${randomUUID()}` }), 3)

  test('works without a prefix, and shows neither its probe nor a folder as an object', async () => {
    const bucket = open({ BERTH_STORE: 's3://releases' })
    await bucket.swap('bare/x', bytes('x'), null)
    expect(await keysIn(bucket, 'bare/')).toEqual(['bare/x'])
    expect(await bucket.folders('')).toContain('bare')
    expect(await bucket.read('bare')).toBeNull()
  })

  test('does not fetch again what is known', async () => {
    await open().write('known', bytes('x'))
    const known = await open().read('known')
    expect(await open().read('known', known!)).toBe(known)
  })

  test("stores each object's type, and lets only remotes be cached", async () => {
    const served = async (key: string) => {
      await open().write(key, bytes('x'))
      const { headers } = await fetch(`${store.url}/${key}`)
      return [headers.get('content-type'), headers.get('cache-control')]
    }
    const forAYear = 'public, max-age=31536000, immutable'
    expect(await served('remotes/a/1/x.js')).toEqual(['text/javascript; charset=utf-8', forAYear])
    expect(await served('remotes/a/1/x.json')).toEqual(['application/json', forAYear])
    expect(await served('remotes/a/1/x.bin')).toEqual(['application/octet-stream', forAYear])
  })

  test("a panel's key reads and lists, and is told what it lacks to write", async () => {
    await open().write('environments/x.json', bytes('pins'))
    const panel = open(store.reader)
    expect(await textAt(panel, 'environments/x.json')).toBe('pins')
    expect(await keysIn(panel, 'environments/')).toEqual(['environments/x.json'])
    await expect(panel.write('environments/x.json', bytes(''))).rejects.toThrow(
      `Could not write ${panel.address}/environments/x.json. The key in AWS_ACCESS_KEY_ID is not allowed to. It needs s3:PutObject`,
    )
    await expect(panel.remove('environments/x.json')).rejects.toThrow('s3:DeleteObject')
  })

  test.each([
    [{ AWS_ACCESS_KEY_ID: 'unknown' }, 'does not know the key in AWS_ACCESS_KEY_ID.'],
    [{ AWS_SECRET_ACCESS_KEY: 'mistyped' }, 'AWS_SECRET_ACCESS_KEY is not the secret of'],
    [{ AWS_SESSION_TOKEN: 'left-over' }, 'or the token in AWS_SESSION_TOKEN'],
    [{ BERTH_STORE: 's3://misspelt' }, 'has no bucket named misspelt'],
  ])('with %o, reading and listing are refused', async (changes, reason) => {
    await expect(open(changes).read('x')).rejects.toThrow(reason)
    await expect(open(changes).list('x/')).rejects.toThrow(reason)
  })

  test('a wrong clock is named', async ({ onTestFinished }) => {
    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() - 3_600_000 })
    onTestFinished(() => void vi.useRealTimers())
    await expect(open().read('x')).rejects.toThrow("This machine's clock is too far")
  })
})
