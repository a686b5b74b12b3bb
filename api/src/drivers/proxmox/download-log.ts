/** A download's task log is mostly the output of `wget --progress=dot:giga`. */
import type { DownloadFailure } from '../downloads.ts'
import { faultOf, quote } from './refusals.ts'

const KIB = 2 ** 10
const BYTES_PER_DOT = 2 ** 20

/** Where the row begins, then a dot for each MiB. Commas stand for what a resumed download had. */
const PROGRESS_ROW = /^\s*(\d{1,12})K ([., ]*)/
const LENGTH = /^Length: (\d{1,15})\b/
const COMPLAINT =
  /ERROR \d{3}|^ERROR: |failed: |unable to resolve|Cannot write|Authentication Failed|Read error/

/** The exit codes are wget's: the network, TLS, a login, the protocol, an HTTP error. */
const FAILURES_BY_WORDING: [RegExp, DownloadFailure][] = [
  [/checksum mismatch.*aborting|refusing to override existing file/, 'file_exists'],
  [/checksum mismatch/, 'checksum_mismatch'],
  [/^download failed: (?!exit code [123]\b|.*(interrupt|signal))/, 'link_unreachable'],
]

export function progressIn(lines: string[]): { receivedBytes: number; totalBytes: number | null } {
  const [, length] = lastMatch(lines, LENGTH)
  const [, start = 0, marks = ''] = lastMatch(lines, PROGRESS_ROW)
  const totalBytes = length === undefined ? null : Number(length)
  const received = Number(start) * KIB + marks.replaceAll(' ', '').length * BYTES_PER_DOT
  return { receivedBytes: Math.min(received, totalBytes ?? received), totalBytes }
}

/** The exit status may be only wget's exit code. The cause is then its last complaint in the log. */
export function failureIn(
  exitStatus: string,
  lines: string[],
  secrets: string[] = [],
): { failure: DownloadFailure; detail: string } {
  const ownLines = lines.filter((line) => !line.startsWith('TASK '))
  const complaint = /exit code \d+$/.test(exitStatus) ? lastMatch(ownLines, COMPLAINT).input : null
  const detail = quote(withoutLinks(complaint ?? exitStatus), secrets)
  if (faultOf(detail) === 'storage_full') return { failure: 'storage_full', detail }
  const failure = FAILURES_BY_WORDING.find(([wording]) => wording.test(exitStatus))?.[1]
  return { failure: failure ?? 'other', detail }
}

/** Any link, since a redirect's target may be signed too. */
export function withoutLinks(wording: string): string {
  return wording.replace(/https?(:\/\/|%3A%2F%2F)\S+/gi, '[link]')
}

function lastMatch(lines: string[], pattern: RegExp): string[] & { input?: string } {
  return pattern.exec(lines.findLast((line) => pattern.test(line)) ?? '') ?? []
}
