import { join } from 'node:path'
import { REMOTE_MANIFEST } from '@berth/build/manifest'
import { unhashedScripts, requireTranslations } from '../checks/well-formed.ts'
import { Refusal } from '../refusal.ts'
import { buildIn, nameOf } from '../versions/build.ts'
import type { Store, VersionName } from '../versions/store.ts'

/** What a build adds to its package's version. */
const CONTENT_SUFFIX = /-h[0-9a-f]{12}$/

export interface Published extends VersionName {
  hash: string
  result: 'added' | 'mended' | 'unchanged'
}

/** Takes a remote's folder or its `dist`. The version is its package's, unless one is given. */
export async function publish(store: Store, folder: string, as: string | null): Promise<Published> {
  const build = (await buildIn(join(folder, 'dist'))) ?? (await buildIn(folder))
  if (!build) {
    throw new Refusal(
      `${folder} holds no built remote: there is no dist/${REMOTE_MANIFEST}. Build it first, or name the remote's folder.`,
    )
  }
  const { version: built, hash } = build.manifest
  const version = as ?? built.replace(CONTENT_SUFFIX, '')
  if (CONTENT_SUFFIX.test(version) && !version.endsWith(hash.slice(0, 12))) {
    throw new Refusal(`${version} ends like the version of another build. Choose another ending.`)
  }
  // Before the version is given away for ever.
  const [flaw] = unhashedScripts({ ...build.manifest, version })
  if (flaw) throw new Refusal(flaw.message)
  await requireTranslations(build)
  return { name: nameOf(build), version, hash, result: await store.publish(build, version) }
}
