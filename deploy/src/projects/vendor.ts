import { rm } from 'node:fs/promises'
import { join } from 'node:path'
import { writeWhole } from '../files.ts'
import { Refusal } from '../refusal.ts'
import { mapRanges, type PackageManifest, type Ranges, readManifest } from './package-manifest.ts'
import { type Supplies, suppliesOf } from './supplies.ts'
import { asJson } from './tarball.ts'

const VENDORED = /^file:(vendor\/berth-[\w.-]+\.tgz)$/

export interface RangeChange {
  name: string
  /** Null for a package that the project did not have. */
  from: string | null
  to: string
}

/** Moves a project to this Berth's packages, and to the libraries that they were built with. */
export async function vendorInto(folder: string, berth: string): Promise<RangeChange[]> {
  const manifest = await readManifest(folder)
  const before = rangesIn(manifest)
  const preset = before['@berth/build']
  if (preset === undefined) {
    throw new Refusal(`${folder} is not a remote: its package.json does not name @berth/build.`)
  }
  if (preset.startsWith('workspace:')) {
    throw new Refusal(
      `${folder} uses the packages of its workspace. To take it out, run "berth remotes new" with --from.`,
    )
  }

  const after = rangesIn(await supply(folder, manifest, await suppliesOf(berth)))
  const changes = Object.entries(after)
    .map(([name, to]) => ({ name, from: before[name] ?? null, to }))
    .filter(({ from, to }) => from !== to)
  for (const { from } of changes) {
    const former = VENDORED.exec(from ?? '')?.[1]
    if (former) await rm(join(folder, former), { force: true })
  }
  return changes
}

/** Writes the tarballs, and then a package.json that names them. */
export async function supply(
  folder: string,
  manifest: PackageManifest,
  { tarballs, catalog }: Supplies,
): Promise<PackageManifest> {
  const vendored: Ranges = {}
  for (const { name, file, bytes } of tarballs) {
    await writeWhole(join(folder, 'vendor', file), bytes)
    vendored[name] = `file:vendor/${file}`
  }
  // One that went unnamed, npm would look for in the registry.
  const unnamed = Object.entries(vendored).filter(([name]) => !(name in rangesIn(manifest)))
  const rangeOf = (name: string, range: string): string => vendored[name] ?? catalog[name] ?? range
  const supplied = {
    ...manifest,
    dependencies: mapRanges(manifest.dependencies, rangeOf),
    devDependencies: mapRanges(
      { ...manifest.devDependencies, ...Object.fromEntries(unnamed) },
      rangeOf,
    ),
  }
  await writeWhole(join(folder, 'package.json'), asJson(supplied))
  return supplied
}

export function rangesIn({ dependencies, devDependencies }: PackageManifest): Ranges {
  return { ...dependencies, ...devDependencies }
}
