import type { PublishedVersion, RemotesOverview, ServedRemote } from '@berth/contracts'

const UNSERVED = { version: null, source: null, problems: [], preview: null, reports: 0 }

/** Those that the panel serves, then those that are only published. */
export function knownRemotes(
  { remotes }: RemotesOverview,
  published: readonly PublishedVersion[] = [],
): ServedRemote[] {
  const others = new Set(published.map(({ remote }) => remote))
  for (const { name } of remotes) others.delete(name)
  return [...remotes, ...[...others].toSorted().map((name) => ({ ...UNSERVED, name }))]
}
