import { nameSchema, parseRemoteManifest, REMOTE_MANIFEST, reservedBy } from '@berth/build/manifest'
import * as v from 'valibot'
import { pagesOf } from '../pages.ts'
import { Refusal } from '../refusal.ts'
import { readFiles } from './tarball.ts'

export function parseName(typed: string): string {
  const name = typed
    .normalize('NFKC')
    .trim()
    .toLowerCase()
    .replace(/\p{Pd}/gu, '-')
  if (!v.is(nameSchema, name)) {
    throw new Refusal(
      `"${typed}" cannot name a remote. Use up to 40 letters (a to z), digits and hyphens, starting with a letter, such as load-balancers.`,
    )
  }
  const [reserved] = reservedBy({ name, routes: [] })
  if (reserved) throw new Refusal(reserved)
  return name
}

/** A new remote would replace a bundled namesake, and could not be pinned on a path that is taken. */
export async function refuseTaken(name: string, path: string, berth: string): Promise<void> {
  for (const [file, text] of await readFiles(berth, [`remotes/*/dist/${REMOTE_MANIFEST}`])) {
    const { declaration } = parseRemoteManifest(text.toString(), file)
    if (declaration.name === name) {
      throw new Refusal(
        `"${name}" is a remote that comes with Berth. Choose another name, or take that one over with --from <checkout>/remotes/${name}.`,
      )
    }
    if (pagesOf(declaration).some((page) => page.path === path)) {
      throw new Refusal(
        `Its page would be ${path}, which the remote ${declaration.name} owns. Choose another name.`,
      )
    }
  }
}
