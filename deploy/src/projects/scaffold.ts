import { readdir } from 'node:fs/promises'
import { join, resolve } from 'node:path'
import { localeFile } from '@berth/build/manifest'
import { hasCode, writeWhole } from '../files.ts'
import { Refusal } from '../refusal.ts'
import { parseName, refuseTaken } from './names.ts'
import { type PackageManifest, readManifest } from './package-manifest.ts'
import { type Supplies, suppliesOf } from './supplies.ts'
import { type Files, readFiles } from './tarball.ts'
import { rangesIn, supply } from './vendor.ts'

const TEMPLATE = { folder: 'deploy/template', name: 'sample-remote', title: 'Sample remote' }
/** These match no hidden file, such as `.env` or `.npmrc`, where secrets are kept. */
const SOURCES = ['**', '!package.json', '!dist/**', '!**/node_modules/**']
const SAMPLE_PAGE = /^(src|locales)\//

export interface NewProject {
  /** As it was typed. */
  name: string
  /** By default, the name. */
  folder?: string | undefined
  /** A remote in a checkout, to copy instead of the sample page. */
  from?: string | undefined
  /** The checkout or installed package whose template and packages it gets. */
  berth: string
}

/** Writes a project that needs only npm. Nothing is written until every check has passed. */
export async function scaffold(project: NewProject): Promise<{ name: string; folder: string }> {
  const { from, berth } = project
  const name = parseName(project.name)
  const folder = resolve(project.folder ?? name)
  await refuseUsed(folder)
  if (from === undefined) await refuseTaken(name, `/admin/${name}`, berth)

  const template = join(berth, TEMPLATE.folder)
  const sample = await renamed(template, name)
  const files = from === undefined ? sample : await copied(from, name, sample)
  const [base, source] = [await readManifest(template), await readManifest(from ?? template)]
  const supplies = await suppliesOf(berth)
  refuseUnknownRanges(source, supplies)

  for (const [path, content] of files) await writeWhole(join(folder, path), content)
  const manifest = {
    ...source,
    name: `berth-remote-${name}`,
    scripts: { ...base.scripts, ...source.scripts },
    devDependencies: { ...supplies.tools, ...source.devDependencies },
  }
  await supply(folder, manifest, supplies)
  return { name, folder }
}

/** A repository without files, as a fresh clone is, counts as empty. */
async function refuseUsed(folder: string): Promise<void> {
  const entries = await readdir(folder).catch((error: unknown) => {
    if (hasCode(error, 'ENOENT')) return []
    if (hasCode(error, 'ENOTDIR')) throw new Refusal(`${folder} is not a folder.`)
    throw error
  })
  const found = entries.find((entry) => entry !== '.git')
  if (found !== undefined) {
    throw new Refusal(
      `${folder} is not empty: it holds ${found}. Choose another folder with --dir.`,
    )
  }
}

async function renamed(template: string, name: string): Promise<Files> {
  const title = name.charAt(0).toUpperCase() + name.slice(1).replaceAll('-', ' ')
  const rename = (text: string): string =>
    text.replaceAll(TEMPLATE.name, name).replaceAll(TEMPLATE.title, title)
  return new Map(
    [...(await readFiles(template, SOURCES))].map(([path, content]) => [
      // npm leaves a .gitignore out of a package.
      path === 'gitignore' ? '.gitignore' : rename(path),
      rename(content.toString()),
    ]),
  )
}

async function copied(from: string, name: string, sample: Files): Promise<Files> {
  const files = await readFiles(from, SOURCES)
  if (!files.has('src/remote.ts')) {
    throw new Refusal(
      `${from} has no src/remote.ts. Give --from a remote's folder in a checkout of Berth.`,
    )
  }
  const labels = localeFile('en_US', `${name}.nav`)
  if (!files.has(labels)) {
    throw new Refusal(
      `${from} is not the remote "${name}": it has no ${labels}. A copy keeps its name.`,
    )
  }
  return new Map([...[...sample].filter(([path]) => !SAMPLE_PAGE.test(path)), ...files])
}

function refuseUnknownRanges(source: PackageManifest, { tarballs, catalog }: Supplies): void {
  for (const [name, range] of Object.entries(rangesIn(source))) {
    const known = name in catalog || tarballs.some((tarball) => tarball.name === name)
    if (!known && /^(workspace|catalog):/.test(range)) {
      throw new Refusal(
        `${source.name} needs ${name} at "${range}", which this Berth does not supply. Give it a plain range, or use the Berth of that checkout.`,
      )
    }
  }
}
