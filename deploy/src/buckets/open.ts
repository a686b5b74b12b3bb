import { resolve } from 'node:path'
import { Refusal } from '../refusal.ts'
import type { Bucket } from './bucket.ts'
import { FolderBucket } from './folder.ts'
import { S3Bucket } from './s3.ts'
import { readS3Settings, STORE_SETTING } from './s3-settings.ts'

/** Checks the settings, but sends nothing: a wrong key shows on first use. */
export function openBucket(address: string, variables: NodeJS.ProcessEnv): Bucket {
  const typed = address.normalize('NFKC').trim()
  if (/^s3:/i.test(typed)) return new S3Bucket(readS3Settings(typed, variables))
  if (/^https?:/i.test(typed)) {
    throw new Refusal(
      `${STORE_SETTING} is a web address. Write s3://bucket/prefix there, and put the server's address in BERTH_S3_ENDPOINT.`,
    )
  }
  // Anything with :// would otherwise become a folder of that name.
  if (typed === '' || typed.includes('://')) {
    throw new Refusal(`${STORE_SETTING} must be a folder, or s3://bucket/prefix.`)
  }
  return new FolderBucket(resolve(address.trim()))
}
