import type { Revision } from '../environments/environment.ts'
import { trailOf } from '../environments/history.ts'
import { pinOf } from '../environments/pins.ts'
import type { Upload, VersionName } from '../versions/store.ts'
import { type Context, chooseRemotes } from './context.ts'

const DAY_MS = 86_400_000
/** However few days are kept, an upload may take this long. */
const UPLOAD_MS = 3_600_000

export interface PruneRequest {
  remotes: readonly string[]
  keepDays: number
  dryRun: boolean
  now?: Date
}

export interface Pruning {
  removed: VersionName[]
  spared: (VersionName & { reason: string })[]
}

export async function prune(context: Context, request: PruneRequest): Promise<Pruning> {
  const { store } = context
  const now = (request.now ?? new Date()).getTime()
  const since = now - request.keepDays * DAY_MS
  const uploads = await store.uploads()
  const names = chooseRemotes(
    request.remotes,
    uploads.map(({ name }) => name),
  )
  const histories = await allHistories(context)

  function reasonToSpare(upload: Upload): string | null {
    const age = upload.publishedAt.getTime()
    const byAge = upload.hash
      ? age > since && 'published recently'
      : age > Math.min(since, now - UPLOAD_MS) && 'an upload that may still finish'
    return needFor(upload, histories, since) ?? (byAge || null)
  }

  const pruning: Pruning = { removed: [], spared: [] }
  for (const upload of uploads.filter(({ name }) => names.includes(name))) {
    const { name, version } = upload
    const isStillUnwanted = async (): Promise<boolean> =>
      needFor(upload, await allHistories(context), since) === null
    const reason = reasonToSpare(upload)
    const goes =
      reason === null && (request.dryRun || (await store.remove(upload, isStillUnwanted)))
    if (goes) pruning.removed.push({ name, version })
    else pruning.spared.push({ name, version, reason: reason ?? 'pinned a moment ago' })
  }
  return pruning
}

type Histories = readonly (readonly [environment: string, history: readonly Revision[]])[]

/** An environment that cannot be read stops the prune: its panels still serve their last good pins. */
async function allHistories({ environments }: Context): Promise<Histories> {
  const histories = (await environments.names()).map(
    async (name) => [name, await environments.wholeHistory(await environments.get(name))] as const,
  )
  return Promise.all(histories)
}

function needFor(
  { name, version }: VersionName,
  histories: Histories,
  since: number,
): string | null {
  const pins = ({ remotes }: Revision): boolean => pinOf(remotes, name)?.version === version
  const uses: Record<string, (history: readonly Revision[]) => boolean> = {
    'pinned in': (history) => history.slice(-1).some(pins),
    'what a rollback would restore in': (history) =>
      trailOf(history, name).at(-2)?.pin?.version === version,
    'recently pinned in': (history) =>
      history.some((revision, index) => pins(revision) && endOf(history, index) > since),
  }
  for (const [use, applies] of Object.entries(uses)) {
    const found = histories.filter(([, history]) => applies(history))
    if (found.length > 0) return `${use} ${found.map(([environment]) => environment).join(', ')}`
  }
  return null
}

/** An edit of the file has no date, so the next known one stands for it. */
function endOf(history: readonly Revision[], index: number): number {
  const at = history.slice(index + 1).find((revision) => revision.at !== null)?.at
  return at ? Date.parse(at) : Infinity
}
