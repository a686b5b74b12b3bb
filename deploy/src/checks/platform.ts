/** One version of Berth, as far as a remote is concerned. */

import { join } from 'node:path'
import {
  HOST_MANIFEST,
  hostManifestSchema,
  parseJson,
  providesSchema,
  type RemoteManifest,
} from '@berth/build/manifest'
import * as v from 'valibot'
import { foldersIn, readIfPresent } from '../files.ts'
import { pagesOf } from '../pages.ts'
import { Refusal, refusing } from '../refusal.ts'
import { buildIn } from '../versions/build.ts'

/** Where a running panel describes itself, for a pipeline whose own Berth may be another version. */
export const PLATFORM_PATH = '/remotes/platform.json'
const PATIENCE_MS = 15_000

const outlineSchema = v.object({
  name: v.string(),
  version: v.string(),
  paths: v.array(v.string()),
  endpoints: v.array(v.string()),
})
export type Outline = v.InferOutput<typeof outlineSchema>

const platformSchema = v.object({
  version: v.string(),
  provides: providesSchema,
  bundled: v.array(outlineSchema),
})
export type Platform = v.InferOutput<typeof platformSchema>

export function outlineOf({ declaration, version }: RemoteManifest): Outline {
  const paths = pagesOf(declaration).map(({ path }) => path)
  return { name: declaration.name, version, paths, endpoints: [...declaration.endpoints] }
}

/** Takes the folder of a checkout or an installed package, or the address of a running panel. */
export function readPlatform(place: string): Promise<Platform> {
  return /^https?:\/\//i.test(place) ? askPanel(place) : readInstalled(place)
}

async function readInstalled(root: string): Promise<Platform> {
  async function read<S extends v.GenericSchema>(
    schema: S,
    file: string,
  ): Promise<v.InferOutput<S>> {
    const path = join(root, file)
    const bytes = await readIfPresent(path)
    if (!bytes) throw new Refusal(`${root} holds no built Berth: ${path} does not exist.`)
    return refusing(() => parseJson(schema, bytes.toString(), path))
  }
  const { provides } = await read(hostManifestSchema, `host/dist/${HOST_MANIFEST}`)
  const { version } = await read(v.object({ version: v.string() }), 'package.json')
  if (!provides) throw new Refusal(`The Berth in ${root} is too old to say what it provides.`)
  const names = await foldersIn(join(root, 'remotes'))
  const builds = await Promise.all(
    names.map((name) => buildIn(join(root, 'remotes', name, 'dist'))),
  )
  const bundled = builds.flatMap((build) => (build ? outlineOf(build.manifest) : []))
  return { version, provides, bundled }
}

async function askPanel(address: string): Promise<Platform> {
  if (!URL.parse(address)) throw new Refusal(`${address} is not a web address.`)
  const url = `${new URL(address).origin}${PLATFORM_PATH}`
  function refuse(error: Error): never {
    const { message } = error.cause instanceof Error ? error.cause : error
    throw new Refusal(`The panel does not answer at ${url}: ${message}`)
  }
  const response = await fetch(url, { signal: AbortSignal.timeout(PATIENCE_MS) }).catch(refuse)
  if (!response.ok)
    throw new Refusal(`${url} answers ${response.status}. Is a Berth running there?`)
  const text = await response.text().catch(refuse)
  return refusing(() => parseJson(platformSchema, text, url))
}
