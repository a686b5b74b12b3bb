import { randomUUID } from 'node:crypto'
import { cp, mkdir, mkdtemp, rm, symlink } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import pg from 'pg'

const server = process.env.BERTH_TEST_DATABASE_URL

export type Backend = 'embedded' | 'postgres'

export interface Storage {
  /** The settings that point a panel at it. */
  env: { BERTH_DATA_DIR: string; BERTH_DATABASE_URL?: string }
  remove(): Promise<void>
}

/** A new data folder and database. They hold what the original does, or else nothing. */
export async function copyStorage(
  backend: Backend,
  original: Storage['env'] | null,
): Promise<Storage> {
  const dataDir = await mkdtemp(join(tmpdir(), 'berth-test-'))
  const removeFolder = () => rm(dataDir, { recursive: true, force: true })
  if (original) await copyFolder(original.BERTH_DATA_DIR, dataDir)
  if (backend === 'embedded') return { env: { BERTH_DATA_DIR: dataDir }, remove: removeFolder }

  const name = `berth_${randomUUID().replaceAll('-', '')}`
  const template = original?.BERTH_DATABASE_URL
  const source = template ? new URL(template).pathname.slice(1) : 'default'
  await onServer(`create database ${name} template ${source}`)
  const url = new URL(String(server))
  url.pathname = name
  return {
    env: { BERTH_DATA_DIR: dataDir, BERTH_DATABASE_URL: url.href },
    async remove() {
      await onServer(`drop database ${name} with (force)`)
      await removeFolder()
    },
  }
}

/** The panels share one cache of remotes, as processes may, rather than each fill its own. */
async function copyFolder(original: string, copy: string) {
  const cache = join(original, 'cache')
  await cp(original, copy, { recursive: true, filter: (path) => path !== cache })
  await mkdir(cache, { recursive: true })
  await symlink(cache, join(copy, 'cache'))
}

async function onServer(statement: string) {
  // Without an address, the client would try whatever listens on the default port.
  if (!server) throw new Error('BERTH_TEST_DATABASE_URL is not set.')
  const client = new pg.Client(server)
  await client.connect()
  await client.query(statement).finally(() => client.end())
}
