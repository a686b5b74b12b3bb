import { setTimeout as sleep } from 'node:timers/promises'

const FIRST_PAUSE_MS = 5
const LONGEST_PAUSE_MS = 2000

/** Gives the first thing that `look` finds, or null once time is up. The longer it waits, the less often it looks. */
export async function lookFor<T>(
  look: () => Promise<T | false | null | undefined>,
  patienceMs: number,
  signal?: AbortSignal,
): Promise<T | null> {
  const startedAt = Date.now()
  for (;;) {
    signal?.throwIfAborted()
    const found = await look()
    if (found) return found
    const waited = Date.now() - startedAt
    if (waited >= patienceMs) return null
    await sleep(Math.min(FIRST_PAUSE_MS + waited / 3, LONGEST_PAUSE_MS), null, { signal })
  }
}

export function gaveUpOn(what: string, patienceMs: number): Error {
  return new Error(`Waited ${Math.round(patienceMs / 1000)} s in vain for ${what}.`)
}
