import { spawn } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { mkdtempSync, openSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { AwsClient } from 'aws4fetch'
import { freePort } from './processes.ts'
import { programPath } from './programs.ts'

const BUCKET = 'releases'
const SERVICES = ['master', 'volume', 'filer', 's3']
const LISTENERS = SERVICES.flatMap((service) => [`${service}.port`, `${service}.port.grpc`])
const START_MS = 45_000

type Keys = Record<'AWS_ACCESS_KEY_ID' | 'AWS_SECRET_ACCESS_KEY', string>
type Settings = Keys & Record<'BERTH_STORE' | 'BERTH_S3_ENDPOINT', string>
type Server = { endpoint: string } & Record<'admin' | 'writer' | 'reader', Keys>

export interface BucketStore {
  /** The settings of a pipeline, which may write. */
  writer: Settings
  /** The settings of a panel, which may only read and list. */
  reader: Settings
  /** The store's address over HTTP. Without a key, only its `remotes/` can be read. */
  url: string
  close(): void
}

/**
 * SeaweedFS 4.18 holds back all writes but the first until 15 s after its start. So `npm test`
 * starts one early, for all its tests. It ends with this process.
 */
export async function shareSeaweedFs(): Promise<void> {
  const { server } = await start()
  process.env.BERTH_TEST_SEAWEEDFS = JSON.stringify(server)
}

/** An empty store in the shared server or, outside `npm test`, in one of its own. */
export async function newBucketStore(): Promise<BucketStore> {
  const shared = process.env.BERTH_TEST_SEAWEEDFS
  const { server, stop } = shared
    ? { server: JSON.parse(shared) as Server, stop: () => {} }
    : await start()
  await put(server, `${BUCKET}/warmed-up`, '.')
  const path = `${BUCKET}/${randomUUID()}`
  const store = { BERTH_STORE: `s3://${path}`, BERTH_S3_ENDPOINT: server.endpoint }
  return {
    writer: { ...store, ...server.writer },
    reader: { ...store, ...server.reader },
    url: `${server.endpoint}/${path}`,
    close: stop,
  }
}

async function start(): Promise<{ server: Server; stop(): void }> {
  const free = new Set<number>()
  while (free.size < LISTENERS.length) free.add(await freePort())
  const portOf = (listener: string): number | undefined => [...free][LISTENERS.indexOf(listener)]
  const endpoint = `http://127.0.0.1:${portOf('s3.port')}`
  const server = { endpoint, admin: newKeys(), writer: newKeys(), reader: newKeys() }

  const folder = mkdtempSync(join(tmpdir(), 'berth-seaweedfs-'))
  writeFileSync(join(folder, 's3.json'), JSON.stringify({ identities: identitiesOf(server) }))
  const flags = [
    ...LISTENERS.map((listener) => `-${listener}=${portOf(listener)}`),
    '-ip=127.0.0.1',
    '-ip.bind=127.0.0.1',
    '-dir=.',
    '-master.telemetry=false',
    '-master.peers=none',
    '-master.volumeSizeLimitMB=64',
    '-volume.minFreeSpace=0',
    '-filer.localSocket=filer.sock',
    '-s3',
    '-s3.config=s3.json',
    '-s3.iam=false',
    '-s3.port.iceberg=0',
    '-s3.localSocket=s3.sock',
  ]
  const log = join(folder, 'log')
  const weed = spawn(programPath('weed'), ['server', ...flags], {
    cwd: folder,
    // None of the user's keys or settings, and one volume rather than seven.
    env: { HOME: folder, TMPDIR: folder, WEED_MASTER_VOLUME_GROWTH_COPY_1: '1' },
    stdio: ['ignore', 'ignore', openSync(log, 'w')],
  })
  weed.unref()
  const stop = (): void => {
    process.off('exit', stop)
    weed.kill('SIGKILL')
    // It makes these sockets whatever TMPDIR says.
    const sockets = SERVICES.map(
      (service) => `/tmp/seaweedfs-${service}-grpc-${portOf(`${service}.port.grpc`)}.sock`,
    )
    for (const path of [folder, ...sockets]) {
      rmSync(path, { recursive: true, force: true, maxRetries: 3 })
    }
  }
  process.once('exit', stop)

  const giveUpAt = Date.now() + START_MS
  while (!((await put(server, BUCKET)) && (await put(server, `${BUCKET}/first`, '.')))) {
    if (weed.exitCode !== null || Date.now() > giveUpAt) {
      const failure = new Error(`SeaweedFS did not start:\n${readFileSync(log, 'utf8')}`)
      stop()
      throw failure
    }
    await sleep(50)
  }
  return { server, stop }
}

function newKeys(): Keys {
  return { AWS_ACCESS_KEY_ID: randomUUID(), AWS_SECRET_ACCESS_KEY: randomUUID() }
}

function identitiesOf({ admin, writer, reader }: Server): object[] {
  const credentialsOf = (keys: Keys): object[] => [
    { accessKey: keys.AWS_ACCESS_KEY_ID, secretKey: keys.AWS_SECRET_ACCESS_KEY },
  ]
  return [
    { name: 'admin', credentials: credentialsOf(admin), actions: ['Admin'] },
    { name: 'writer', credentials: credentialsOf(writer), actions: ['Read', 'List', 'Write'] },
    { name: 'reader', credentials: credentialsOf(reader), actions: ['Read', 'List'] },
    { name: 'anonymous', actions: [`Read:${BUCKET}/*/remotes/*`] },
  ]
}

/** Tells whether it is there now. 409 means that the bucket already was. */
async function put({ endpoint, admin }: Server, path: string, body?: string): Promise<boolean> {
  const client = new AwsClient({
    accessKeyId: admin.AWS_ACCESS_KEY_ID,
    secretAccessKey: admin.AWS_SECRET_ACCESS_KEY,
    service: 's3',
    retries: 0,
  })
  const reply = await client.fetch(`${endpoint}/${path}`, { method: 'PUT', body }).catch(() => null)
  return reply !== null && (reply.ok || reply.status === 409)
}
