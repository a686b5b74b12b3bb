/** What the API writes into the page for the host, as JSON in `<script id="berth-boot">`. */

import type { Branding, CurrentUser, SiteConfiguration } from '@berth/contracts'
import type { RemoteDeclaration } from './declaration.ts'

export const BOOT_ELEMENT_ID = 'berth-boot'

/** Where a remoteEntry puts its container. Under the bare name, an element's id could shadow it. */
export function containerGlobal(remote: string): string {
  return `berth_remote_${remote}`
}

export interface PinnedRemote {
  name: string
  version: string
  /** Address of its remoteEntry file. */
  entry: string
  /** Absent for a development server. */
  integrity?: string
  declaration: RemoteDeclaration
  /** Set when it failed a check, and must not be loaded. Only admins are told why. */
  refusal?: string
  /** An admin's session has this version in place of the pinned one. */
  preview?: true
}

export interface Translations {
  [key: string]: string | Translations
}

export interface BootData {
  user: CurrentUser | null
  branding: Branding
  site: SiteConfiguration
  /** Only those with a page that this user may open; none for a visitor. */
  remotes: PinnedRemote[]
  /** Identifies the host's build, for caching translations. */
  buildHash: string
  /** Identifies that build with these remotes, as `getRelease` does. */
  release: string
  locale: string
  /**
   * By namespace: `shell`, `ui`, each remote's `<name>.nav`, the matched remote's own and, unless
   * the page is English, the contracts' `messages`.
   */
  translations: Record<string, Translations>
  /** For another `locale`: the en_US texts that those namespaces lack. */
  fallbackTranslations?: Record<string, Translations>
  /** Replies to the matched route's `preload` queries, by URL. */
  replies: Record<string, unknown>
  /** Some of them took too long, and are left to the browser. */
  hasLateReplies?: boolean
}
