import { setTimeout as sleep } from 'node:timers/promises'
import { DatabaseUnavailable } from './database/outage.ts'
import type { Logger } from './log.ts'

/** At shutdown, so that a message that is almost through is not sent again after the restart. */
const GRACE_MS = 3000

export interface Stoppable {
  stop(): Promise<void>
}

export interface Wakeable extends Stoppable {
  /** Ends the current pause, or skips the next if the chore is running. */
  wake(): void
}

/** Runs a chore now and then again after each pause, never two at once. A failure is logged. */
export function repeat(log: Logger, pauseMs: number, chore: () => Promise<void>): Stoppable {
  return repeatWhenDue(log, pauseMs, () => chore().then(() => pauseMs))
}

/** As `repeat`, for a chore that gives the milliseconds until it has work again. */
export function repeatWhenDue(
  log: Logger,
  longestPauseMs: number,
  chore: () => Promise<number>,
): Wakeable {
  const stopping = new AbortController()
  let pause = new AbortController()
  let isCutOff = false

  async function run(): Promise<number> {
    try {
      const dueInMs = await chore()
      isCutOff = false
      return dueInMs
    } catch (err) {
      // An outage of the database is logged once, and not at every round.
      if (!(err instanceof DatabaseUnavailable)) log.error({ err }, 'background work failed')
      else if (!isCutOff) log.warn({ err }, 'background work waits for the database')
      isCutOff = err instanceof DatabaseUnavailable
      return longestPauseMs
    }
  }

  async function loop(): Promise<void> {
    while (!stopping.signal.aborted) {
      if (pause.signal.aborted) pause = new AbortController()
      const dueInMs = await run()
      const { signal } = pause
      await sleep(Math.min(dueInMs, longestPauseMs), undefined, { signal }).catch(() => undefined)
    }
  }

  const finished = loop()
  return {
    wake: () => pause.abort(),
    async stop(): Promise<void> {
      stopping.abort()
      pause.abort()
      await finished
    },
  }
}

/** Waits for what is being sent, and cuts it short if that takes long. */
export async function finishSending(sending: Promise<unknown>, cut: () => void): Promise<void> {
  const grace = setTimeout(cut, GRACE_MS)
  await sending.finally(() => clearTimeout(grace))
}
