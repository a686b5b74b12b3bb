/** Stands in for the internet, which the simulated node never touches. */
import { createHash } from 'node:crypto'
import type { IsoFile } from './iso-files.ts'

const MIB = 2 ** 20
const PAGE_BYTES = 14_336

export interface WebFile extends IsoFile {
  mediaType: string
}

/** Null for a host in the `.invalid` domain. A path without `.iso` in it leads to a web page. */
export function fileAt(link: string): WebFile | null {
  const url = URL.parse(link)
  if (!url || url.hostname.endsWith('.invalid')) return null
  const fileName = url.pathname.replace(/.*\//, '')
  const content = `${url.origin}${url.pathname}`
  if (!/\.iso/i.test(url.pathname)) {
    return { fileName, content, mediaType: 'text/html', bytes: PAGE_BYTES }
  }
  const mib = 320 + (createHash('sha256').update(content).digest().readUInt16BE() % 2048)
  return { fileName, content, mediaType: 'application/x-iso9660-image', bytes: mib * MIB }
}

export function digestOf({ content }: IsoFile, algorithm: string): string {
  return createHash(algorithm).update(content).digest('hex')
}
