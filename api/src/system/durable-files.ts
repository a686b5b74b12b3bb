/** Files that are whole or absent after a crash, a power cut or a full disk. */

import { randomBytes } from 'node:crypto'
import { existsSync } from 'node:fs'
import { link, mkdir, open, readdir, rename, rm, writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import pMap from 'p-map'
import { codeOf } from '../errors.ts'

export const PARTIAL = '.partial'

/** For its owner alone. It gets its name only once it is on disk and has passed `check`. */
export async function saveNewFile(
  path: string,
  content: string | Buffer | AsyncIterable<Buffer>,
  check?: (written: string) => Promise<void>,
): Promise<void> {
  const partial = `${path}.${randomBytes(4).toString('hex')}${PARTIAL}`
  try {
    await writeFile(partial, content, { flag: 'wx', mode: 0o600, flush: true })
    await check?.(partial)
    // Unlike a rename, a link never replaces a file. Some file systems have no links.
    await link(partial, path).catch((error: unknown) => {
      if (existsSync(path)) throw error
      return rename(partial, path)
    })
  } finally {
    await rm(partial, { force: true })
  }
  await flush(dirname(path))
}

/** For its owner alone. A file is only as durable as the name of the folder that it is in. */
export async function makeFolder(path: string): Promise<void> {
  await mkdir(path, { recursive: true, mode: 0o700 })
  await flush(dirname(path))
}

export async function renameDurably(from: string, to: string): Promise<void> {
  await rename(from, to)
  await flush(dirname(to))
}

export async function flushTree(folder: string): Promise<void> {
  const names = ['.', ...(await readdir(folder, { recursive: true }))]
  await pMap(names, (name) => flush(join(folder, name)), { concurrency: 16 })
}

async function flush(path: string): Promise<void> {
  const handle = await open(path, 'r')
  try {
    await handle.sync()
  } catch (error) {
    // Some network file systems cannot flush a folder.
    if (codeOf(error) !== 'EINVAL') throw error
  } finally {
    await handle.close()
  }
}
