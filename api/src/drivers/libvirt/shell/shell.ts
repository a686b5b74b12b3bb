import type { Readable, Writable } from 'node:stream'

/** One run of a root `sh` on the node, which reads its script from `input`. */
export interface Session {
  input: Writable
  output: Readable
  errors: Readable
  /** After the last output. Null if the connection was lost first. */
  exitCode: Promise<number | null>
  /** Stops listening. A script that is under way runs on. */
  close(): void
}

export interface Shell {
  /** Fails with a `DriverError`. A lasting session, such as a console's, holds up no other. */
  open(options: { lasting: boolean }): Promise<Session>
  close(): void
}
