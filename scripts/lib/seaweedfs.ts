import { spawn } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { setTimeout as delay } from 'node:timers/promises'
import { AwsClient } from 'aws4fetch'
import { freePort } from './processes.ts'
import { programPath } from './programs.ts'

const BUCKET = 'releases'
const PREFIX = 'berth'
const SERVICES = ['master', 'volume', 'filer', 's3']
const LISTENERS = SERVICES.flatMap((service) => [`${service}.port`, `${service}.port.grpc`])
const START_MS = 45_000

type Keys = Record<'AWS_ACCESS_KEY_ID' | 'AWS_SECRET_ACCESS_KEY', string>
type Settings = Keys & Record<'BERTH_STORE' | 'BERTH_S3_ENDPOINT', string>

export interface SeaweedFs {
  /** The settings of a pipeline, which may write. */
  writer: Settings
  /** The settings of a panel, which may only read and list. */
  reader: Settings
  /** The store's address over HTTP. Without a key, only its `remotes/` can be read. */
  url: string
  stop(): Promise<void>
}

/** Starts a throwaway S3 server on loopback, with one bucket. */
export async function startSeaweedFs(): Promise<SeaweedFs> {
  const folder = mkdtempSync(join(tmpdir(), 'berth-seaweedfs-'))
  const [admin, writer, reader] = [newKeys(), newKeys(), newKeys()]
  const identities = [
    identity('admin', admin, ['Admin']),
    identity('writer', writer, ['Read', 'List', 'Write']),
    identity('reader', reader, ['Read', 'List']),
    { name: 'anonymous', actions: [`Read:${BUCKET}/${PREFIX}/remotes/*`] },
  ]
  writeFileSync(join(folder, 's3.json'), JSON.stringify({ identities }))

  const free = new Set<number>()
  while (free.size < LISTENERS.length) free.add(await freePort())
  const ports = [...free]
  const portOf = (listener: string): number | undefined => ports[LISTENERS.indexOf(listener)]
  const endpoint = `http://127.0.0.1:${portOf('s3.port')}`
  const flags = [
    ...LISTENERS.map((listener) => `-${listener}=${portOf(listener)}`),
    '-ip=127.0.0.1',
    '-ip.bind=127.0.0.1',
    '-dir=.',
    '-master.telemetry=false',
    '-master.peers=none',
    '-master.volumeSizeLimitMB=64',
    '-volume.max=32',
    '-volume.minFreeSpace=0',
    '-filer.localSocket=filer.sock',
    '-s3',
    '-s3.config=s3.json',
    '-s3.iam=false',
    '-s3.port.iceberg=0',
    '-s3.localSocket=s3.sock',
  ]
  const weed = spawn(programPath('weed'), ['server', ...flags], {
    cwd: folder,
    // None of the user's keys or settings. One volume, since each further one takes seconds.
    env: { HOME: folder, TMPDIR: folder, WEED_MASTER_VOLUME_GROWTH_COPY_1: '1' },
    stdio: ['ignore', 'ignore', 'pipe'],
  })
  let log = ''
  weed.stderr.on('data', (text) => (log += String(text)))
  const closed = once(weed, 'close')
  const kill = (): void => void weed.kill('SIGKILL')
  process.once('exit', kill)
  const stop = async (): Promise<void> => {
    process.off('exit', kill)
    kill()
    await closed
    rmSync(folder, { recursive: true, force: true })
    // It makes these whatever TMPDIR says.
    for (const service of SERVICES) {
      rmSync(`/tmp/seaweedfs-${service}-grpc-${portOf(`${service}.port.grpc`)}.sock`, {
        force: true,
      })
    }
  }

  const deadline = Date.now() + START_MS
  while (!(await createBucket(endpoint, admin))) {
    if (weed.exitCode !== null || Date.now() > deadline) {
      await stop()
      throw new Error(`SeaweedFS did not start:\n${log}`)
    }
    await delay(50)
  }
  const store = { BERTH_STORE: `s3://${BUCKET}/${PREFIX}`, BERTH_S3_ENDPOINT: endpoint }
  return {
    writer: { ...store, ...writer },
    reader: { ...store, ...reader },
    url: `${endpoint}/${BUCKET}/${PREFIX}`,
    stop,
  }
}

function newKeys(): Keys {
  return { AWS_ACCESS_KEY_ID: randomUUID(), AWS_SECRET_ACCESS_KEY: randomUUID() }
}

function identity(name: string, keys: Keys, actions: string[]): object {
  const credential = { accessKey: keys.AWS_ACCESS_KEY_ID, secretKey: keys.AWS_SECRET_ACCESS_KEY }
  return { name, credentials: [credential], actions }
}

async function createBucket(endpoint: string, keys: Keys): Promise<boolean> {
  const client = new AwsClient({
    accessKeyId: keys.AWS_ACCESS_KEY_ID,
    secretAccessKey: keys.AWS_SECRET_ACCESS_KEY,
    service: 's3',
    retries: 0,
  })
  try {
    await client.fetch(`${endpoint}/${BUCKET}`, { method: 'PUT' })
    // The first write makes the volume. Several first writes at once stall for 13 s.
    return (await client.fetch(`${endpoint}/${BUCKET}/first`, { method: 'PUT', body: '.' })).ok
  } catch {
    return false
  }
}
