/**
 * Runs `work` for one caller after another, and once for all that wait together. Each gets the
 * result of a run that began after its call, so it is fresh, yet a crowd costs no more than two.
 */
export function coalesced<T>(work: () => Promise<T>): () => Promise<T> {
  let running: Promise<unknown> = Promise.resolve()
  let next: Promise<T> | null = null
  return () => {
    next ??= running.then(() => {
      next = null
      return work()
    })
    running = next.catch(() => {})
    return next
  }
}
