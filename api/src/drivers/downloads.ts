import type { TaskId } from './driver.ts'
import type { Disc } from './media.ts'

/** What the server behind a link says of it. Each is null where it does not say. */
export interface RemoteFile {
  fileName: string | null
  bytes: number | null
  mediaType: string | null
}

export interface Checksum {
  algorithm: 'md5' | 'sha1' | 'sha224' | 'sha256' | 'sha384' | 'sha512'
  /** Lower-case hex. */
  digest: string
}

export type DownloadFailure =
  'checksum_mismatch' | 'file_exists' | 'link_unreachable' | 'storage_full' | 'other'

export type DownloadStatus =
  | { state: 'running'; receivedBytes: number; totalBytes: number | null }
  | { state: 'succeeded' }
  | { state: 'failed'; failure: DownloadFailure; detail: string }
  | { state: 'forgotten' }

/**
 * ISO files that the node fetches itself. A file appears only once it is whole and matches its
 * checksum, and none is overwritten. No error or detail repeats a link: it may hold a password.
 */
export interface DownloadDriver {
  /** Fails with `refused` when the node cannot fetch the link. */
  probe(link: string): Promise<RemoteFile>
  /** `Driver.cancelTask` stops it. */
  start(link: string, disc: Disc, checksum: Checksum | null): Promise<TaskId>
  /** The newest download of that file since then, for a request whose reply was lost. */
  find(disc: Disc, since: Date): Promise<TaskId | null>
  status(task: TaskId): Promise<DownloadStatus>
  /** Any ISO file, downloaded or not. One that is gone already counts as removed. */
  remove(disc: Disc): Promise<void>
}
