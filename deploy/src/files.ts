import { randomUUID } from 'node:crypto'
import type { Dirent } from 'node:fs'
import { mkdir, readdir, readFile, rename, rm, writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'

/** Starts the name of a file that is being written. */
export const INCOMING = '.incoming-'

export function hasCode(error: unknown, ...codes: string[]): boolean {
  return error instanceof Error && 'code' in error && codes.includes(String(error.code))
}

export async function unlessMissing<T>(reading: Promise<T>): Promise<T | null> {
  try {
    return await reading
  } catch (error) {
    if (hasCode(error, 'ENOENT', 'ENOTDIR')) return null
    throw error
  }
}

export function readIfPresent(path: string): Promise<Buffer | null> {
  return unlessMissing(readFile(path))
}

export async function entriesOf(folder: string): Promise<Dirent[]> {
  return (await unlessMissing(readdir(folder, { withFileTypes: true }))) ?? []
}

export async function foldersIn(folder: string): Promise<string[]> {
  const folders = (await entriesOf(folder)).filter(
    (entry) => entry.isDirectory() && !entry.name.startsWith('.'),
  )
  return folders.map(({ name }) => name).toSorted()
}

/** Readers see the former file or the new one, never a part. */
export async function writeWhole(
  path: string,
  content: Buffer | string,
  options: { flush?: boolean } = {},
): Promise<void> {
  await mkdir(dirname(path), { recursive: true })
  const incoming = join(dirname(path), `${INCOMING}${randomUUID()}`)
  try {
    await writeFile(incoming, content, options)
    await rename(incoming, path)
  } catch (error) {
    await rm(incoming, { force: true })
    throw error
  }
}
