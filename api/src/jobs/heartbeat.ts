import type { Timing } from '../timing.ts'

/** Renews a lease often enough to keep its fence open. Gives the function that stops it. */
export function startHeartbeat(
  { lease, fence }: Pick<Timing, 'lease' | 'fence'>,
  renew: () => Promise<unknown>,
): () => void {
  let renewing: Promise<unknown> | null = null
  // One at a time, or those that wait for a lock would use up the connections. One that fails needs
  // no handling: the fence closes, and the next commit finds out.
  function beat(): void {
    renewing ??= renew()
      .catch(() => undefined)
      .finally(() => (renewing = null))
  }
  const timer = setInterval(beat, Math.min(lease, fence) / 3)
  return () => clearInterval(timer)
}
