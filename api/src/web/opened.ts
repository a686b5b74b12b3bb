import { type CurrentUser, urlFor } from '@berth/contracts'
import { matchPage, nameOf, type Page } from '@berth/deploy'
import type { PageAddress } from '@berth/sdk/preloads'
import type { RemoteApp } from './front-end.ts'
import { allows, pagesIn } from './pins.ts'

/** The remote's page that the browser will show. */
export interface Opened extends PageAddress {
  remote: RemoteApp
  page: Page
  /** It opens over another page, as a side panel does. */
  isPanel: boolean
}

/** Follows one redirect, as the browser will without asking for another document. */
export function openedBy(
  url: string,
  user: CurrentUser | null,
  remotes: readonly RemoteApp[],
): Opened | undefined {
  const [, path = '/', search] = /^([^?]*)(.*)$/s.exec(url) ?? []
  const pages = remotes.flatMap(pagesIn)
  const asked = matchPage(pages, path)
  const redirect = asked?.page.routes.at(-1)?.redirect
  const match = redirect === undefined ? asked : matchPage(pages, urlFor(redirect, asked?.params))
  const remote = remotes.find((each) => nameOf(each) === match?.page.remote)
  if (!match || !remote || !allows(user, match.page)) return undefined
  const isPanel = pages.some(({ routes }) => routes.at(-1) === match.page.routes.at(-2))
  return { ...match, remote, isPanel, search: new URLSearchParams(search) }
}
