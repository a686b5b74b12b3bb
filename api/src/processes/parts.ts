import type { Logger } from '../log.ts'
import type { Stoppable } from '../repeat.ts'

/** Says how to stop a part that has just started. */
export type OnStop = (stopPart: () => Promise<void>) => void

/** Starts the parts of a process. They stop in reverse order, after a failed start too. */
export async function startParts<Started>(
  log: Logger,
  start: (onStop: OnStop) => Promise<Started>,
): Promise<Started & Stoppable> {
  const started: (() => Promise<void>)[] = []
  async function stop(): Promise<void> {
    for (const stopPart of started.splice(0).reverse()) {
      await stopPart().catch((err: unknown) => log.error({ err }, 'a part failed to stop'))
    }
  }
  try {
    return { ...(await start((stopPart) => started.push(stopPart))), stop }
  } catch (error) {
    await stop()
    throw error
  }
}
