/** What can be read from anything that was thrown. For the log, see `describeError`. */

const DISK_FULL = 'the disk is full'

const REASONS: Record<string, string> = {
  ENOSPC: DISK_FULL,
  // PostgreSQL's code for it.
  '53100': DISK_FULL,
  EDQUOT: 'the disk quota is used up',
  EFBIG: 'the file would pass the largest size allowed',
  ENOENT: 'there is no such file or folder',
  EEXIST: 'a file of that name exists',
  EISDIR: 'it is a folder',
  EACCES: 'permission was denied',
  EROFS: 'the file system is read-only',
}

export function messageOf(error: unknown): string {
  // Node reports a failed connection to a host with several addresses as one error for each.
  if (error instanceof AggregateError && error.errors.length > 0) return messageOf(error.errors[0])
  return error instanceof Error ? error.message : String(error)
}

export function codeOf(error: unknown): string {
  return error instanceof Error && 'code' in error ? String(error.code) : ''
}

/** Why a file or a database could not be read or written, to end a sentence with. */
export function reasonOf(error: unknown): string {
  return REASONS[codeOf(error)] ?? messageOf(error).replace(/\.$/, '')
}
