import { damage, type Problem } from '../checks/problem.ts'
import type { Pin } from '../environments/pins.ts'
import { type Build, DamagedFile, nameOf } from '../versions/build.ts'
import type { Cache } from './cache.ts'

export interface ServedRemote extends Build {
  source: 'bundled' | 'pinned' | 'preview'
  /** With any, browsers must not load it. */
  problems: readonly Problem[]
}

/** The cache's copy or, if a file is damaged, the build itself with that problem. */
export async function serve(
  cache: Cache,
  build: Build,
  source: ServedRemote['source'],
): Promise<ServedRemote> {
  try {
    return { ...(await cache.copy(build)), source, problems: [] }
  } catch (error) {
    if (!(error instanceof DamagedFile)) throw error
    return { ...build, source, problems: [damage(nameOf(build), build.manifest.version, error)] }
  }
}

/**
 * A version whose manifest is the damaged file does not say which pages it has. It borrows those of
 * another version, to be unavailable on.
 */
export function unreadable(likeness: Build, { version }: Pin, error: Error): ServedRemote {
  const problems = [damage(nameOf(likeness), version, error)]
  return { ...likeness, manifest: { ...likeness.manifest, version }, source: 'pinned', problems }
}

/** For a remote of which no version is known. It has no page, but admins see it and its problem. */
export function blankBuild({ bucket }: Cache, name: string): Build {
  const declaration = { name, sdk: '*', routes: [], navigation: [], crumbs: [], endpoints: [] }
  const content = { singletons: {}, entry: '', modules: {}, files: {} }
  return { bucket, prefix: '', manifest: { version: '0.0.0', hash: '', declaration, ...content } }
}
