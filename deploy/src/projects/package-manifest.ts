import { join } from 'node:path'
import { parseJson } from '@berth/build/manifest'
import * as v from 'valibot'
import { readIfPresent } from '../files.ts'
import { Refusal, refusing } from '../refusal.ts'

export const rangesSchema = v.record(v.string(), v.string())
/** What a package.json asks for, by package. */
export type Ranges = v.InferOutput<typeof rangesSchema>

const manifestSchema = v.looseObject({
  name: v.string(),
  version: v.string(),
  files: v.optional(v.array(v.string())),
  scripts: v.optional(v.record(v.string(), v.string())),
  dependencies: v.optional(rangesSchema),
  devDependencies: v.optional(rangesSchema),
})
export type PackageManifest = v.InferOutput<typeof manifestSchema>

export async function readManifest(folder: string): Promise<PackageManifest> {
  const path = join(folder, 'package.json')
  const text = (await readIfPresent(path))?.toString().replace(/^\uFEFF/, '')
  if (text === undefined) throw new Refusal(`${folder} has no package.json.`)
  const checked = refusing(() => parseJson(manifestSchema, text, path))
  // The schema alone would reorder the fields of a file that is written back.
  return { ...(JSON.parse(text) as object), ...checked }
}

/** Sorted, as npm would on its next write. */
export function mapRanges(
  ranges: Ranges | undefined,
  rangeOf: (name: string, range: string) => string,
): Ranges {
  const sorted = Object.entries(ranges ?? {}).toSorted(([a], [b]) => a.localeCompare(b, 'en'))
  return Object.fromEntries(sorted.map(([name, range]) => [name, rangeOf(name, range)]))
}
