import type { Translations } from '@berth/sdk/boot'
import * as v from 'valibot'
import { declarationSchema } from './declaration.ts'
import { contentHash } from './hashes.ts'
import { parseJson } from './json.ts'
import { fileSchema, hashSchema, versionSchema } from './names.ts'

export const HOST_MANIFEST = 'host.json'
/** The folder, inside the host's build, of a second one with React's development build. */
export const DEVELOPMENT_HOST = 'development'
export const REMOTE_MANIFEST = 'remote.json'

/** Each file's integrity, by its path. */
const files = v.record(fileSchema, v.string())

const remoteManifestSchema = v.looseObject({
  version: versionSchema,
  /** Covers all other fields but `version`, and through `files` every byte of the folder. */
  hash: hashSchema,
  declaration: declarationSchema,
  /** The range that it needs of each singleton. */
  singletons: v.record(v.string(), v.string()),
  /** The names that its code takes from each singleton. Older builds do not say. */
  imports: v.optional(v.record(v.string(), v.array(v.string()))),
  entry: fileSchema,
  /** The scripts that each page or layout needs. */
  modules: v.record(fileSchema, v.array(fileSchema)),
  files,
})
export type RemoteManifest = v.InferOutput<typeof remoteManifestSchema>

export function parseRemoteManifest(text: string, source: string): RemoteManifest {
  const manifest = parseJson(remoteManifestSchema, text, source)
  const { version: _version, hash, ...content } = manifest
  if (contentHash(content) !== hash) {
    throw new Error(`${source} was changed after it was built: it does not match its own hash.`)
  }
  return manifest
}

/** What a remote may rely on. `names` is absent where the build cannot know them. */
export const providesSchema = v.object({
  singletons: v.record(
    v.string(),
    v.object({ version: v.string(), names: v.optional(v.array(v.string())) }),
  ),
  endpoints: v.array(v.string()),
})
export type Provides = v.InferOutput<typeof providesSchema>

export const hostManifestSchema = v.object({
  hash: hashSchema,
  /** The scripts and fonts that every page needs. */
  main: v.array(fileSchema),
  fonts: v.array(fileSchema),
  /** The scripts of each named `import()`. */
  chunks: v.record(v.string(), v.array(fileSchema)),
  favicon: v.string(),
  provides: v.optional(providesSchema),
  files,
})
export type HostManifest = v.InferOutput<typeof hostManifestSchema>

export const translationsSchema: v.GenericSchema<Translations> = v.record(
  v.string(),
  v.lazy((input) => (typeof input === 'object' ? translationsSchema : v.string())),
)

export function localeFile(language: string, namespace: string): string {
  return `locales/${language}/${namespace}.json`
}
