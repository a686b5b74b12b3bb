import type { Resource } from '@berth/contracts'
import type { Translations } from '@berth/sdk/boot'
import type {
  ActionDeclaration,
  CrumbDeclaration,
  NavigationDeclaration,
  RemoteDeclaration,
  RouteDeclaration,
  SearchDeclaration,
} from '@berth/sdk/declaration'
import * as v from 'valibot'
import { contentHash } from './hashes.ts'
import { parseJson } from './json.ts'

export const HOST_MANIFEST = 'host.json'
/** The folder, inside the host's build, of a second one with React's development build. */
export const DEVELOPMENT_HOST = 'development'
export const REMOTE_MANIFEST = 'remote.json'

// Names, versions and file names become paths and URLs, so none may hold `..`.
export const nameSchema = v.pipe(
  v.string(),
  v.regex(/^[a-z][a-z0-9-]{0,39}$/, 'Must be up to 40 lower-case letters, digits and hyphens.'),
)
export const versionSchema = v.pipe(
  v.string(),
  v.regex(/^\d{1,9}\.\d{1,9}\.\d{1,9}(-[\w.-]{1,64})?$/, 'Must be a version, such as 1.4.0.'),
)
export const hashSchema = v.pipe(
  v.string(),
  v.regex(/^[0-9a-f]{64}$/, `Must be the 64 hexadecimal digits of the hash in ${REMOTE_MANIFEST}.`),
)
const file = v.pipe(
  v.string(),
  v.regex(/^\w[\w.-]*(\/\w[\w.-]*)*$/, 'Must be a path inside the folder.'),
)

/** Each file's integrity, by its path. */
const files = v.record(file, v.string())

/** For the parts that only the host interprets, and that a newer SDK may add to. */
function passedOn<T>(): v.GenericSchema<T> {
  return v.custom<T>((input) => input !== null && input !== undefined)
}

const route: v.GenericSchema<RouteDeclaration> = v.looseObject({
  path: v.optional(v.pipe(v.string(), v.excludes('*', 'A splat would swallow the 404 page.'))),
  index: v.optional(v.literal(true)),
  role: v.optional(v.picklist(['user', 'admin'])),
  module: v.optional(file),
  redirect: v.optional(v.string()),
  preload: v.optional(
    v.array(
      v.looseObject({ id: v.string(), path: v.string(), reads: v.array(passedOn<Resource>()) }),
    ),
  ),
  children: v.optional(v.array(v.lazy(() => route))),
})

export const declarationSchema: v.GenericSchema<RemoteDeclaration> = v.looseObject({
  name: nameSchema,
  sdk: v.string(),
  routes: v.array(
    v.pipe(
      route,
      v.check((top) => top.role !== undefined, 'A top-level route needs a role.'),
    ),
  ),
  navigation: v.array(passedOn<NavigationDeclaration>()),
  crumbs: v.array(passedOn<CrumbDeclaration>()),
  searches: v.optional(v.array(passedOn<SearchDeclaration>())),
  actions: v.optional(v.array(passedOn<ActionDeclaration>())),
  endpoints: v.array(v.string()),
})

const remoteManifestSchema = v.looseObject({
  version: versionSchema,
  /** Covers all other fields but `version`, and through `files` every byte of the folder. */
  hash: hashSchema,
  declaration: declarationSchema,
  /** The range that it needs of each singleton. */
  singletons: v.record(v.string(), v.string()),
  /** The names that its code takes from each singleton. Older builds do not say. */
  imports: v.optional(v.record(v.string(), v.array(v.string()))),
  entry: file,
  /** The scripts that each page or layout needs. */
  modules: v.record(file, v.array(file)),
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
  /** The scripts that every page needs, and those that the login page adds. */
  main: v.array(file),
  login: v.array(file),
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
