/** The files that a page names in its head, so that the browser fetches them all at once. */

import { SET_PASSWORD_PAGE, SIGN_ON_PAGE, SWITCH_ACCOUNT_PAGE } from '@berth/contracts'
import type { App, HostApp } from './front-end.ts'
import { type Html, markup } from './html.ts'
import type { Opened } from './opened.ts'

export const FORGOT_PASSWORD_PAGE = '/auth/forgot-password'

/** The host's pages that need no session, and the chunk of each. */
const OPEN_PAGES = new Map([
  [FORGOT_PASSWORD_PAGE, 'password'],
  [SET_PASSWORD_PAGE, 'password'],
  [SIGN_ON_PAGE, 'sign-on'],
  [SWITCH_ACCOUNT_PAGE, 'sign-on'],
])

interface Visit {
  path: string
  isSignedIn: boolean
  opened: Opened | undefined
}

/** Fonts come last: where connections are few, they must not hold up a script. */
export function firstFiles(host: HostApp, { path, isSignedIn, opened }: Visit): Html {
  const { main, chunks, fonts } = host.manifest
  const chunk = OPEN_PAGES.get(path) ?? (isSignedIn ? opened?.isPanel && 'overlays' : 'login')
  return markup`${main.map(
    (file) =>
      markup`<script defer src="${host.baseUrl}${file}"${integrity(host, file)}></script>\n`,
  )}${opened && routePreloads(opened)}${chunk && preloadsOf(host, chunks[chunk] ?? [])}${fonts.map(
    (file) => markup`<link rel="preload" as="font" href="${host.baseUrl}${file}" crossorigin>\n`,
  )}`
}

function routePreloads({ remote, page }: Opened): Html[] {
  if (remote.problems.length > 0) return []
  const { entry, modules } = remote.manifest
  const files = page.routes.flatMap(({ module }) => (module && modules[module]) || [])
  return files.length === 0 ? [] : preloadsOf(remote, [...new Set([entry, ...files])])
}

function preloadsOf(app: App, files: readonly string[]): Html[] {
  if (app.live) return []
  return files.map(
    (file) =>
      markup`<link rel="preload" as="script" href="${app.baseUrl}${file}"${integrity(app, file)}>\n`,
  )
}

/** A preload is reused only if it has both attributes, like the script element that follows it. */
function integrity({ live, manifest }: App, file: string): Html {
  return markup` crossorigin="anonymous"${!live && markup` integrity="${manifest.files[file]}"`}`
}
