import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { parseJson } from '@berth/build/manifest'
import * as v from 'valibot'
import { readIfPresent } from '../files.ts'
import { Refusal } from '../refusal.ts'
import { rangesSchema, type Ranges, readManifest } from './package-manifest.ts'
import { readFiles, type Tarball, tarballOf } from './tarball.ts'

/** Where the build puts the packed packages, in a checkout and in an installed Berth. */
export const PACKED = 'deploy/dist'
export const PACKED_INDEX = 'packages.json'

const indexSchema = v.object({
  /** Each package's file. */
  tarballs: v.record(v.string(), v.string()),
  /** The versions of the libraries that this Berth was built with. */
  catalog: rangesSchema,
  /** What a project needs beside them, and the workspace has at its root. */
  tools: rangesSchema,
})
export type PackedIndex = v.InferOutput<typeof indexSchema>

/** What one Berth gives to a project outside its repository. */
export interface Supplies {
  /** Its packages, and itself for the `berth` command. */
  tarballs: Tarball[]
  catalog: Ranges
  tools: Ranges
}

export async function suppliesOf(berth: string): Promise<Supplies> {
  const path = join(berth, PACKED, PACKED_INDEX)
  const text = await readIfPresent(path)
  if (!text) throw new Refusal(`${path} is missing. Run "npm run build" in ${berth}.`)
  const { tarballs, catalog, tools } = parseJson(indexSchema, text.toString(), path)
  const packages = Object.entries(tarballs).map(async ([name, file]) => ({
    name,
    file,
    bytes: await readFile(join(berth, PACKED, file)),
  }))
  return { tarballs: await Promise.all([packBerth(berth), ...packages]), catalog, tools }
}

/** Not by `npm pack`, whose `prepare` needs the sources that an installed Berth lacks. */
async function packBerth(berth: string): Promise<Tarball> {
  const { scripts: _scripts, devDependencies: _tools, ...manifest } = await readManifest(berth)
  // A project commits this, and an operator may have put secrets into the files for production.
  const patterns = ['README.md', 'LICENSE*', ...(manifest.files ?? []), '!deploy/production/**']
  const files = await readFiles(berth, patterns)
  return tarballOf(manifest, files)
}
