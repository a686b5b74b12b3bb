/** What a real server cannot be made to do on demand, played by a scripted one. */

import { once } from 'node:events'
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { buffer } from 'node:stream/consumers'
import { describe, expect, onTestFinished, test } from 'vitest'
import { Refusal } from '../refusal.ts'
import { S3Bucket } from './s3.ts'
import { LIMITS } from './s3-client.ts'
import { readS3Settings } from './s3-settings.ts'

type Answer = (response: ServerResponse, requests: IncomingMessage[]) => void

const BYTES = Buffer.from('pins')
const KEYS = {
  AWS_ACCESS_KEY_ID: 'the-id',
  AWS_SECRET_ACCESS_KEY: 'the-secret',
  AWS_SESSION_TOKEN: 'the-token',
}

const reply =
  (status: number, body = '', headers = {}): Answer =>
  (response) =>
    response.writeHead(status, headers).end(body)
const error = (status: number, code: string, more = '') =>
  reply(status, `<Error><Code>${code}</Code>${more}</Error>`)
const listing = (content: string) => reply(200, `<ListBucketResult>${content}</ListBucketResult>`)
const ok = reply(200, 'pins', { etag: '"1"' })
const stale = error(412, 'PreconditionFailed')
const hangUp: Answer = (response) => response.destroy()
const PROBE_PASSES = [stale, stale]

/** Gives each request the next answer, and repeats the last. */
async function scripted(answers: Answer[], limits: Partial<typeof LIMITS> = {}) {
  const requests: IncomingMessage[] = []
  const server = createServer(async (request, response) => {
    await buffer(request)
    const answer = answers[requests.length] ?? answers.at(-1)!
    requests.push(request)
    answer(response, requests)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const close = () => server.close().closeAllConnections()
  onTestFinished(close)
  const BERTH_S3_ENDPOINT = `http://127.0.0.1:${(server.address() as AddressInfo).port}`
  const settings = readS3Settings('s3://releases/berth', { ...KEYS, BERTH_S3_ENDPOINT })
  return { bucket: new S3Bucket(settings, { ...LIMITS, pauseMs: 0, ...limits }), requests, close }
}

describe('reading', () => {
  test('takes one request, signed with the token', async () => {
    const { bucket, requests } = await scripted([ok])
    expect(await bucket.read('environments/x.json')).toEqual({ bytes: BYTES, tag: '"1"' })
    expect(requests.map(({ url }) => url)).toEqual(['/releases/berth/environments/x.json'])
    expect(requests[0].headers['x-amz-security-token']).toBe('the-token')
    expect(requests[0].headers.authorization).toContain('x-amz-security-token')
  })

  test('outlasts a busy server and a reply that breaks off', async () => {
    const breakOff: Answer = (response) =>
      response.writeHead(200, { etag: '"0"', 'content-length': 4 }).write('pi', () => {
        response.destroy()
      })
    const { bucket } = await scripted([error(503, 'SlowDown'), breakOff, ok])
    expect((await bucket.read('x'))?.bytes).toEqual(BYTES)
  })

  test.each<[string, Answer, number]>([
    ['answered 502. Try again later.', reply(502, '<html>'), 3],
    ['Cannot reach http://127.0.0.1', hangUp, 3],
    ['answered 404, but not as an S3 server does', reply(404, 'Not found'), 1],
    ['answered 200, but not as an S3 server does', reply(200, '<html></html>'), 1],
    ['redirects elsewhere', reply(307, '', { location: '/elsewhere' }), 1],
    ['Set BERTH_S3_REGION=eu-west-1.', reply(301, '', { 'x-amz-bucket-region': 'eu-west-1' }), 1],
    [
      'Set BERTH_S3_REGION=eu-west-2.',
      error(400, 'AuthorizationHeaderMalformed', '<Region>eu-west-2</Region>'),
      1,
    ],
    ['AWS_SESSION_TOKEN has expired', error(400, 'ExpiredToken'), 1],
    ['is larger than 1 MiB', reply(200, 'x'.repeat(2 ** 20 + 1), { etag: '"1"' }), 1],
    [
      'answered 400 Odd: Not [hidden], [hidden] or [hidden].',
      error(400, 'Odd', '<Message>Not the-id,\nthe-secret or the-token.</Message>'),
      1,
    ],
  ])('is refused with "%s"', async (message, answer, attempts) => {
    const { bucket, requests } = await scripted([answer], { replyMib: 1 })
    const reading = bucket.read('x')
    await expect(reading).rejects.toThrow(Refusal)
    await expect(reading).rejects.toThrow(message)
    expect(requests).toHaveLength(attempts)
  })

  test('gives up on a reply that never ends', async () => {
    const stall: Answer = (response) => response.writeHead(200, { etag: '"1"' }).write('p')
    const { bucket } = await scripted([stall], { attemptMs: 50 })
    await expect(bucket.read('x')).rejects.toThrow(/^No answer from .* within 0.05 s/)
  })

  test('names the setting when nothing listens', async () => {
    const { bucket, close } = await scripted([ok])
    close()
    await expect(bucket.read('x')).rejects.toThrow('(ECONNREFUSED). Check BERTH_S3_ENDPOINT')
  })

  test('cannot leave the prefix', async () => {
    const { bucket, requests } = await scripted([ok])
    await expect(bucket.read('../other/x')).rejects.toThrow('is not a key')
    expect(requests).toEqual([])
  })
})

describe('listing', () => {
  test('leaves out the markers of folders', async () => {
    const keys = ['berth/a/', 'berth/a/b'].map((key) => `<Contents><Key>${key}</Key></Contents>`)
    const { bucket } = await scripted([listing(keys.join(''))])
    expect(await bucket.list('a/')).toMatchObject([{ key: 'a/b' }])
  })

  const truncated = '<IsTruncated>true</IsTruncated>'
  test.each([
    ['a web page', reply(200, '<html></html>')],
    ['half a document', reply(200, '<ListBucketResult><Contents>')],
    ['a page without a next', listing(truncated)],
    ['pages in a circle', listing(`${truncated}<NextContinuationToken>a</NextContinuationToken>`)],
  ])('never takes %s for the whole list', async (_, answer) => {
    const { bucket } = await scripted([answer])
    await expect(bucket.list('a/')).rejects.toThrow('Could not list s3://releases/berth/a/.')
  })
})

describe('writing', () => {
  test("is not taken for done on a web server's 200", async () => {
    const { bucket } = await scripted([reply(200, '<html></html>')])
    await expect(bucket.write('x', BYTES)).rejects.toThrow('not as an S3 server does')
  })

  test('forbids caching outside remotes/', async () => {
    const { bucket, requests } = await scripted([ok])
    await bucket.write('environments/remotes/x.json', BYTES)
    expect(requests[0].headers['cache-control']).toBe('no-store')
  })
})

describe('swapping', () => {
  test.each([
    ['ignores both conditions', [ok]],
    ['ignores If-Match', [ok, stale, ok]],
    ['has no conditions', [error(501, 'NotImplemented')]],
  ])('never touches the key on a server that %s', async (_, answers) => {
    const { bucket, requests } = await scripted(answers)
    await expect(bucket.swap('e/x', BYTES, null)).rejects.toThrow('does not honour If-Match')
    const touched = new Set(requests.map(({ url }) => url))
    expect([...touched]).toEqual(['/releases/berth/e/.conditional-writes'])
  })

  test('probes until it has an answer, and then never again', async () => {
    const { bucket, requests } = await scripted([error(403, 'AccessDenied'), ...PROBE_PASSES, ok])
    await expect(bucket.swap('x', BYTES, null)).rejects.toThrow('s3:PutObject')
    const swaps = ['x', 'y'].map((key) => bucket.swap(key, BYTES, null))
    expect(await Promise.all(swaps)).toEqual([true, true])
    expect(requests).toHaveLength(5)
  })

  const conflict = error(409, 'ConditionalRequestConflict')
  test.each([
    ['a conflict, then its turn', [conflict, ok], true],
    ["a conflict, then the other's write", [conflict, stale], false],
    ['an object that is gone', [error(404, 'NoSuchKey')], false],
    ['a request that never arrived', [hangUp, ok], true],
  ])('after %s', async (_, answers, swapped) => {
    const { bucket } = await scripted([...PROBE_PASSES, ...answers])
    expect(await bucket.swap('x', BYTES, '"0"')).toBe(swapped)
  })

  test.each([
    ['lost', hangUp],
    ["a gateway's timeout", reply(504)],
  ])('knows its own write when the reply was %s', async (_, lost) => {
    const ours: Answer = (response, requests) => {
      const id = requests[PROBE_PASSES.length].headers['x-amz-meta-berth-write']
      response.writeHead(200, { etag: '"1"', 'x-amz-meta-berth-write': id }).end(BYTES)
    }
    const { bucket } = await scripted([...PROBE_PASSES, lost, stale, ours])
    expect(await bucket.swap('x', BYTES, '"0"')).toBe(true)
  })

  test("does not guess when the reply was lost and the object is another's", async () => {
    const { bucket } = await scripted([...PROBE_PASSES, hangUp, stale, ok])
    await expect(bucket.swap('x', BYTES, '"0"')).rejects.toThrow('See whether your change is there')
  })
})
