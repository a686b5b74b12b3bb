import type { Bucket } from '../buckets/bucket.ts'
import { FolderBucket } from '../buckets/folder.ts'
import { Environments } from '../environments/environments.ts'
import { publish } from '../operations/publish.ts'
import { Store } from '../versions/store.ts'
import { type BuildOptions, PROVIDES, temporaryFolder, writeRemote } from './builds.ts'

type Interceptor = (method: keyof Bucket, key: string) => void | Promise<void>

/** A folder store whose every call first goes through `faults.before`, which may fail or hold it. */
export function openStore() {
  const [folder, team] = [temporaryFolder(), temporaryFolder()]
  const faults: { before?: Interceptor } = {}
  const bucket = new Proxy(new FolderBucket(folder), {
    get(target, method: keyof Bucket) {
      if (method === 'address') return target.address
      return async (key: string, ...rest: unknown[]) => {
        await faults.before?.(method, key)
        return Reflect.apply(target[method], target, [key, ...rest])
      }
    },
  })
  const store = new Store(bucket)
  const context = {
    store,
    environments: new Environments(bucket),
    berth: async () => ({ version: '1.2.3', provides: PROVIDES, bundled: [] }),
  }
  const release = (name: string, version: string, options: BuildOptions = {}) =>
    publish(store, writeRemote(team, name, { text: version, ...options }).folder, version)
  return { folder, bucket, store, context, faults, release }
}

export const IN_STAGING = {
  environment: 'staging',
  by: 'ops',
  why: null,
  expect: null,
  dryRun: false,
}
