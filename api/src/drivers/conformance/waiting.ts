import { setTimeout as sleep } from 'node:timers/promises'

const FIRST_PAUSE_MS = 5
const LONGEST_PAUSE_MS = 2000

/**
 * Gives the first thing that `look` finds, or null once time is up. The longer it has waited, and
 * the more a look costs, the less often it looks.
 */
export async function lookFor<T>(
  look: () => Promise<T | false | null | undefined>,
  patienceMs: number,
  signal?: AbortSignal,
): Promise<T | null> {
  const startedAt = Date.now()
  for (;;) {
    signal?.throwIfAborted()
    const lookedAt = Date.now()
    const found = await look()
    if (found) return found
    const waited = Date.now() - startedAt
    if (waited >= patienceMs) return null
    const pause = FIRST_PAUSE_MS + waited / 2 + 3 * (Date.now() - lookedAt)
    await sleep(Math.min(pause, LONGEST_PAUSE_MS), null, { signal })
  }
}

export function gaveUpOn(what: string, patienceMs: number): Error {
  return new Error(`Waited ${Math.round(patienceMs / 1000)} s in vain for ${what}.`)
}
