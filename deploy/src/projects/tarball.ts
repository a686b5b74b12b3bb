import { createHash } from 'node:crypto'
import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { buffer } from 'node:stream/consumers'
import { gzipSync } from 'node:zlib'
import type { PackageManifest } from './package-manifest.ts'

/** Contents, by path. */
export type Files = Map<string, Buffer | string>

export interface Tarball {
  /** The package's name. */
  name: string
  /** Names the content too: npm would keep its former copy of a file whose name stayed. */
  file: string
  bytes: Buffer
}

/** The time that npm gives to every file in a package. */
const MODIFIED = new Date('1985-10-26T08:15:00Z')
const HASH_DIGITS = 8

/** The files of a folder that the patterns match, without those that a `!pattern` does. */
export async function readFiles(folder: string, patterns: string[]): Promise<Files> {
  // Like the packer below, loaded late to spare every other command the time.
  const { glob } = await import('tinyglobby')
  const files: Files = new Map()
  for (const path of await glob(patterns, { cwd: folder })) {
    files.set(path, await readFile(join(folder, path)))
  }
  return files
}

/** An npm package. The same files give the same bytes, whenever and by whomever it is made. */
export async function tarballOf(manifest: PackageManifest, files: Files): Promise<Tarball> {
  const archive = (await import('tar-stream')).pack()
  const all = new Map(files).set('package.json', asJson(manifest))
  for (const [path, content] of [...all].toSorted(([a], [b]) => (a < b ? -1 : 1))) {
    archive.entry({ name: `package/${path}`, mode: 0o644, mtime: MODIFIED }, content)
  }
  archive.finalize()
  const bytes = gzipSync(await buffer(archive))
  const hash = createHash('sha256').update(bytes).digest('hex').slice(0, HASH_DIGITS)
  const { name, version } = manifest
  return { name, file: `${name.replace('@', '').replace('/', '-')}-${version}-${hash}.tgz`, bytes }
}

export function asJson(value: object): string {
  return `${JSON.stringify(value, null, 2)}\n`
}
