import { LoadFailure } from './section-error.ts'

const OK = 200
const NOT_FOUND = 404
const REFETCH_MS = 8000

const statuses = new Map<string, number | undefined>()
let observer: PerformanceObserver | undefined

/**
 * A script's error event says nothing of its cause, but its timing entry has the reply's status.
 * An observer, because the page's own buffer of entries soon fills up.
 */
export function watchScripts(): void {
  observer = new PerformanceObserver((list) => note(list.getEntries()))
  observer.observe({ type: 'resource', buffered: true })
}

/** A file that arrived and still did not run was refused by the browser. */
export function scriptFailure(kind: 'entry' | 'chunk', url: string, cause: unknown): LoadFailure {
  const status = statusOf(url)
  const file = pathOf(url).split('/').at(-1)
  if (status === OK) {
    const message = `${file} arrived but did not run: its hash or content type is wrong.`
    return new LoadFailure('integrity', message, { cause })
  }
  const outcome = status ? `answered ${status}` : 'did not arrive'
  return new LoadFailure(kind, `${file} ${outcome}.`, { cause })
}

/** The address that a failed `import()` asked for, if that is what failed. */
export function chunkOf(error: unknown): string | null {
  const address = error instanceof Error && 'request' in error && error.request
  return typeof address === 'string' ? address : null
}

/** A chunk that arrived damaged is cached for a year, and would hide the mended file. */
export async function refetchIfDamaged(error: unknown): Promise<void> {
  const chunk = chunkOf(error)
  if (chunk === null || statusOf(chunk) !== OK) return
  await fetch(chunk, { cache: 'reload', signal: AbortSignal.timeout(REFETCH_MS) })
    .then((reply) => reply.blob())
    .catch(() => {})
}

/** As the host's own chunks are, after an upgrade of Berth. */
export function isChunkGone(error: unknown): boolean {
  const chunk = chunkOf(error)
  return chunk !== null && statusOf(chunk) === NOT_FOUND
}

function statusOf(url: string): number | undefined {
  note(observer?.takeRecords() ?? [])
  return statuses.get(pathOf(url))
}

function note(entries: PerformanceEntry[]): void {
  for (const { name, responseStatus } of entries as PerformanceResourceTiming[]) {
    const path = pathOf(name)
    if (path.endsWith('.js')) statuses.set(path, responseStatus)
  }
}

function pathOf(url: string): string {
  return new URL(url, location.origin).pathname
}
