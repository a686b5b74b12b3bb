import { resolve } from 'node:path'
import type { Bucket } from './bucket.ts'
import { FolderBucket } from './folder.ts'

export function openBucket(address: string, _variables: NodeJS.ProcessEnv): Bucket {
  return new FolderBucket(resolve(address.trim()))
}
