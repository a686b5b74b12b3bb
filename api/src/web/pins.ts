/** What one user's page is told of the remotes. */

import type { CurrentUser } from '@berth/contracts'
import { mayOpen, type Page, pagesOf, standInFor } from '@berth/deploy'
import type { PinnedRemote } from '@berth/sdk/boot'
import type { RemoteApp } from './front-end.ts'

/** Null is a visitor. */
type Viewer = Pick<CurrentUser, 'root_admin'> | null

export function pagesIn(remote: Pick<RemoteApp, 'manifest'>): Page[] {
  return pagesOf(remote.manifest.declaration)
}

export function allows(user: Viewer, page: Page): boolean {
  return user !== null && mayOpen(page, user.root_admin ? 'admin' : 'user')
}

/** Those with a page that the user may open. A refused one keeps only a stand-in's declaration. */
export function remotesFor(user: Viewer, all: readonly RemoteApp[]): RemoteApp[] {
  const owners = all.filter(isLoadable).map(({ manifest }) => manifest.declaration)
  const shown = all.map((remote) => {
    if (isLoadable(remote)) return remote
    const declaration = standInFor(remote.manifest.declaration, owners)
    owners.push(declaration)
    return { ...remote, manifest: { ...remote.manifest, declaration } }
  })
  // A preview without a page still needs its banner, or nothing could stop it.
  return shown.filter(
    (remote) => remote.source === 'preview' || pagesIn(remote).some((page) => allows(user, page)),
  )
}

export function pinOf(remote: RemoteApp, user: Viewer): PinnedRemote {
  const { baseUrl, live, manifest, problems } = remote
  const { declaration, version, entry, files } = manifest
  const preview = remote.source === 'preview' || undefined
  const pin = { name: declaration.name, version, declaration, preview }
  if (isLoadable(remote)) {
    return { ...pin, entry: `${baseUrl}${entry}`, integrity: live ? undefined : files[entry] }
  }
  const reasons = user?.root_admin ? problems.map(({ message }) => message) : []
  return { ...pin, entry: '', refusal: reasons.join('\n') }
}

/** The folders on another origin that the page's policy must allow. */
export function foldersElsewhere(remotes: readonly RemoteApp[]): string[] {
  return remotes
    .filter((remote) => isLoadable(remote) && !remote.live && !remote.baseUrl.startsWith('/'))
    .map(({ baseUrl }) => baseUrl)
}

function isLoadable({ problems }: RemoteApp): boolean {
  return problems.length === 0
}
