import { damage, type Problem } from '../checks/problem.ts'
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
