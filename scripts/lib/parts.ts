import { createHash } from 'node:crypto'
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'

export const root = join(import.meta.dirname, '..', '..')

/** Something that builds on its own, into `<folder>/dist`. */
export interface Part {
  name: string
  folder: string
  /** The files and folders that its output depends on. */
  inputs: string[]
}

const NOT_SOURCE = /^(\..*|node_modules|dist|testing|.*\.test\.tsx?)$/

export const API: Part = {
  name: 'api',
  folder: 'api',
  inputs: [
    'api',
    'deploy',
    'shared/build',
    'shared/contracts',
    'shared/sdk',
    'package.json',
    'scripts/build.ts',
  ],
}

export const PACKAGES: Part = {
  name: 'packages',
  folder: 'deploy',
  inputs: ['shared', 'deploy/pack.ts', 'deploy/src/projects', 'package.json', 'tsconfig.json'],
}

/** The host and each remote. */
export function apps(): Part[] {
  const remotes = readdirSync(join(root, 'remotes')).map((name) => ({
    name,
    folder: `remotes/${name}`,
  }))
  const declared = remotes.filter(({ folder }) => existsSync(join(root, folder, 'src/remote.ts')))
  return [{ name: 'host', folder: 'host' }, ...declared].map(({ name, folder }) => ({
    name,
    folder,
    inputs: [folder, 'shared'],
  }))
}

/** The parts that a command line names. An unknown name ends the process. */
export function namedParts(parts: Part[], typed: string[]): Part[] {
  const names = typed.map((name) => name.trim().toLowerCase())
  const unknown = names.find((name) => !parts.some((part) => part.name === name))
  if (unknown !== undefined) {
    const choices = parts.map(({ name }) => name).join(', ')
    console.error(`There is no part "${unknown}". Choose from: ${choices}.`)
    process.exit(1)
  }
  return parts.filter(({ name }) => names.includes(name))
}

export function rspackCommand({ folder }: Part): string {
  return join(root, folder, 'node_modules/@rspack/cli/bin/rspack.js')
}

export function hashOfInputs({ inputs }: Part): string {
  const hash = createHash('sha256')
  for (const file of [...inputs, 'pnpm-lock.yaml'].flatMap(filesUnder)) {
    hash.update(`${file}\0`).update(readFileSync(join(root, file)))
  }
  return hash.digest('hex')
}

function filesUnder(path: string): string[] {
  if (!statSync(join(root, path)).isDirectory()) return [path]
  const names = readdirSync(join(root, path)).filter((name) => !NOT_SOURCE.test(name))
  return names.toSorted().flatMap((name) => filesUnder(`${path}/${name}`))
}
