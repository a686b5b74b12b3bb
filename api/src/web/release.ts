import { createHash } from 'node:crypto'
import { nameOf } from '@berth/deploy'
import type { App, HostApp, RemoteApp } from './front-end.ts'

/** Equal for two pages that run the same code, so a rollback restores it. */
export function releaseId(host: HostApp, remotes: readonly RemoteApp[]): string {
  const parts = remotes.map((remote) => [
    nameOf(remote),
    contentOf(remote),
    remote.problems.length > 0,
    remote.source === 'preview',
  ])
  return createHash('sha256')
    .update(JSON.stringify([contentOf(host), parts]))
    .digest('hex')
    .slice(0, 16)
}

/** A development server updates its pages by itself. */
function contentOf({ live, manifest }: App): string | null {
  if (live) return null
  return 'version' in manifest ? manifest.version : manifest.hash
}
