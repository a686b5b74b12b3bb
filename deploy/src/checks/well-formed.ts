/** What a manifest's schema cannot tell of a build that another tool has made. */

import { parseJson, type RemoteManifest, translationsSchema } from '@berth/build/manifest'
import { refusing, someOf } from '../refusal.ts'
import { type Build, readVerified } from '../versions/build.ts'
import type { Problem } from './problem.ts'

/** A browser would run such a script unchecked. */
export function unhashedScripts(manifest: RemoteManifest): Problem[] {
  const { declaration, version, entry, modules, files } = manifest
  const scripts = new Set([entry, ...Object.values(modules).flat()])
  const unhashed = [...scripts].filter((file) => !Object.hasOwn(files, file))
  if (unhashed.length === 0) return []
  const message = `${declaration.name} ${version} needs ${someOf(unhashed)}, but lists no hash for that. Build it again with Berth's preset.`
  return [{ check: 'integrity', message }]
}

/** Refuses a file of translations that a panel could not use. */
export async function requireTranslations(build: Build): Promise<void> {
  for (const file of Object.keys(build.manifest.files)) {
    if (!/^locales\/.*\.json$/.test(file)) continue
    const bytes = await readVerified(build, file)
    refusing(() => parseJson(translationsSchema, bytes.toString(), file))
  }
}
