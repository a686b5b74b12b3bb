export interface StoredObject {
  bytes: Buffer
  /** Changes whenever the bytes do. */
  tag: string
}

export interface ListedObject {
  key: string
  modified: Date
}

/** What a store needs of a folder or an S3 bucket. Keys are paths; a prefix ends with a slash. */
export interface Bucket {
  /** For messages. It holds no secret. */
  readonly address: string
  /** May give `known` back, without fetching it again, if the object is still that one. */
  read(key: string, known?: StoredObject): Promise<StoredObject | null>
  /** Readers see all of it or nothing. */
  write(key: string, bytes: Buffer): Promise<void>
  /** Writes only if the object still has this tag or, given null, does not exist. */
  swap(key: string, bytes: Buffer, tag: string | null): Promise<boolean>
  /** At every depth. */
  list(prefix: string): Promise<ListedObject[]>
  /** The names of the folders directly below. Some servers go on listing one that was emptied. */
  folders(prefix: string): Promise<string[]>
  /** A key that does not exist is no error. */
  remove(key: string): Promise<void>
}
