/** A link may hold a password, so it reaches curl through a pipe, and no reply's headers are kept. */

import { posix } from 'node:path'
import type { RemoteFile } from '../../downloads.ts'
import { DriverError } from '../../driver.ts'
import { print, type Script, sh } from '../sh.ts'

const MOST_REDIRECTS = 10

/** A filter for curl's complaints. A redirect's target may be signed too. */
export const WITHOUT_LINKS = sh`sed 's,[A-Za-z]*://[^ ]*,[link],g'`

/** Prints the headers of each reply. `-q` must come first, to pass over root's own `.curlrc`. */
export function curl(link: string, options: Script): Script {
  const url = URL.parse(link)
  if (url?.protocol !== 'http:' && url?.protocol !== 'https:') {
    throw new DriverError('refused', 'Only HTTP and HTTPS links can be downloaded.')
  }
  // A parsed link has no control characters left, and JSON quotes the rest as curl does.
  const config = `url = ${JSON.stringify(url.href)}\n`
  return sh`${print(config)} | curl -q --config - --globoff --silent --show-error --fail \
    --proto =http,https --proto-redir =http,https --location --max-redirs ${MOST_REDIRECTS} \
    --dump-header - --suppress-connect-headers ${options}`
}

/** From the headers of each reply. Null unless the last is a success. */
export function remoteFileIn(headers: string): RemoteFile | null {
  const last = headers.split(/^(?=HTTP\/)/m).at(-1) ?? ''
  if (!/^HTTP\/\S+ 2/.test(last)) return null
  const header = (name: string): string | undefined =>
    new RegExp(`^${name}:[ \\t]*(.*)`, 'im').exec(last)?.[1]?.trim()
  const length = header('content-length') ?? ''
  return {
    fileName: fileNameIn(header('content-disposition') ?? ''),
    bytes: /^\d{1,15}$/.test(length) ? Number(length) : null,
    mediaType: header('content-type')?.split(';')[0]?.trim() || null,
  }
}

function fileNameIn(disposition: string): string | null {
  const [, quoted, bare] = /\bfilename=(?:"([^"]*)"|([^;\s]+))/i.exec(disposition) ?? []
  return posix.basename(quoted ?? bare ?? '') || null
}
