import type { Readable } from 'node:stream'

/** What a command uses of its process. */
export interface Surroundings {
  env: NodeJS.ProcessEnv
  stdin: Readable
  stdout: { write(text: string): unknown }
  exitCode?: number | string | null
}
