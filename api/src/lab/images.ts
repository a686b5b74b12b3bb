import { createHash } from 'node:crypto'
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { run } from './run.ts'

export interface GuestImage {
  vmid: number
  /** Its file's name on a node. */
  name: string
  diskBytes: number
  /** The folder beside this file whose `build.sh` makes it. */
  recipe: string
}

export const SMALL_GUEST: GuestImage = {
  vmid: 9000,
  name: '9000-small-guest.qcow2',
  diskBytes: 128 * 2 ** 20,
  recipe: 'small-guest',
}

export const DEBIAN_GUEST: GuestImage = {
  vmid: 9001,
  name: '9001-debian-12.qcow2',
  diskBytes: 2 ** 30,
  recipe: 'debian-guest',
}

/** Whoever waited for the lock finds the image built. */
const BUILD_ONCE = `
  [ ! -e "$2" ] || exit 0
  rm -rf "$2.build" && mkdir "$2.build" && cd "$2.build"
  sh "$1/build.sh"
  mv image.qcow2 "$2"
  rm -rf "$2.build"`

export function cacheFolder(name: string): string {
  const cache = process.env.BERTH_LAB_CACHE ?? join(import.meta.dirname, '../../../.cache/lab')
  const folder = resolve(cache, name)
  mkdirSync(folder, { recursive: true })
  return folder
}

/** Gives the image's file, which is built anew only when its recipe has changed. */
export async function builtImage(image: GuestImage, onBuild?: () => void): Promise<string> {
  const recipe = join(import.meta.dirname, image.recipe)
  const file = join(cacheFolder('images'), `${image.recipe}-${digestOf(recipe)}.qcow2`)
  if (existsSync(file)) return file
  onBuild?.()
  await run(['flock', `${file}.lock`, 'sh', '-ec', BUILD_ONCE, 'build', recipe, file])
  return file
}

function digestOf(folder: string): string {
  const hash = createHash('sha256')
  for (const name of readdirSync(folder, { recursive: true, encoding: 'utf8' }).toSorted()) {
    const path = join(folder, name)
    if (statSync(path).isFile()) hash.update(`${name}\0`).update(readFileSync(path))
  }
  return hash.digest('hex').slice(0, 12)
}
