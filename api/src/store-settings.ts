import { resolve } from 'node:path'
import { optional, text } from '@berth/contracts'
import { type Bucket, openBucket, typedName } from '@berth/deploy'
import * as v from 'valibot'
import { readEnvironment } from './system/read-environment.ts'

/** What the panel and `berth remotes` both need. */
export interface StoreSettings {
  dataDir: string
  bucket: Bucket
  /** Null follows the bundled remotes. */
  environment: string | null
}

const schema = v.object({
  BERTH_DATA_DIR: optional(text(4096)),
  BERTH_STORE: optional(text(4096)),
  BERTH_ENVIRONMENT: optional(typedName),
})

export function readStoreSettings(variables: NodeJS.ProcessEnv): StoreSettings {
  const set = readEnvironment(schema, variables)
  const dataDir = resolve(set.BERTH_DATA_DIR ?? '.data')
  const bucket = openBucket(set.BERTH_STORE ?? dataDir, variables)
  return { dataDir, bucket, environment: set.BERTH_ENVIRONMENT }
}
