import { audit, notBundled } from '../checks/audit.ts'
import type { Problem } from '../checks/problem.ts'
import type { Environment } from '../environments/environment.ts'
import { namesIn, pinOf } from '../environments/pins.ts'
import type { PublishedVersion } from '../versions/store.ts'
import { bundledNames, type Context, chooseRemotes } from './context.ts'

interface RemoteStatus {
  name: string
  source: 'bundled' | 'pinned'
  version: string
  /** Null for a bundled remote. */
  hash: string | null
  /** The version that was published last. */
  latest: string | null
  problems: readonly Problem[]
}

export interface Status {
  environment: Environment
  remotes: RemoteStatus[]
}

interface Query {
  /** Null for every one. */
  environment: string | null
  remotes: readonly string[]
  /** Also compares each file with its hash. */
  readsFiles: boolean
}

export async function status(context: Context, query: Query): Promise<Status[]> {
  const names = query.environment ? [query.environment] : await context.environments.names()
  const environments = await Promise.all(names.map((name) => context.environments.get(name)))
  const known = [
    ...(await bundledNames(context)),
    ...namesIn(...environments.map(({ remotes }) => remotes)),
    ...environments.flatMap(({ namedBundled }) => namedBundled),
  ]
  const chosen = chooseRemotes(query.remotes, known)
  const published = await context.store.versions()
  const statuses: Status[] = []
  for (const environment of environments) {
    const remotes = await remotesOf(context, environment, chosen, published, query.readsFiles)
    statuses.push({ environment, remotes })
  }
  return statuses
}

async function remotesOf(
  context: Context,
  environment: Environment,
  chosen: readonly string[],
  published: readonly PublishedVersion[],
  readsFiles: boolean,
): Promise<RemoteStatus[]> {
  const berth = await context.berth()
  const found = await audit(
    context.store,
    berth,
    environment.history,
    (name) => readsFiles && chosen.includes(name),
  )
  return chosen.flatMap((name): RemoteStatus[] => {
    const latest = published.find((each) => each.name === name)?.version ?? null
    const pin = pinOf(environment.remotes, name)
    if (pin) return [{ name, source: 'pinned', ...pin, latest, problems: found.get(name) ?? [] }]

    const unpinned = { name, source: 'bundled', hash: null, latest } as const
    const bundled = berth.bundled.find((each) => each.name === name)
    if (bundled) return [{ ...unpinned, version: bundled.version, problems: [] }]
    if (!environment.namedBundled.includes(name)) return []
    const { message } = notBundled(
      name,
      berth.bundled.map((each) => each.name),
    )
    return [{ ...unpinned, version: 'none', problems: [{ check: 'published', message }] }]
  })
}
