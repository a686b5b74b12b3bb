import { repeat, type Stoppable } from '../../repeat.ts'
import type { Services } from '../../services.ts'
import { isHeld } from './hold.ts'

/**
 * Starts loops now or, after a restore, once the report has been accepted through any process. A
 * restore needs the panel stopped, so a loop that has started need not ask again.
 */
export async function onceReleased(
  { db, log, timing }: Services,
  start: () => Promise<Stoppable[]>,
): Promise<Stoppable> {
  let loops: Stoppable[] | null = null
  async function startUnlessHeld(): Promise<void> {
    if (loops === null && !(await isHeld(db))) loops = await start()
  }

  await startUnlessHeld()
  const waiting = loops === null ? repeat(log, timing.watch, startUnlessHeld) : null
  if (waiting) log.warn('paused after a restore, until an admin accepts /admin/recovery')
  return {
    async stop(): Promise<void> {
      await waiting?.stop()
      await Promise.all((loops ?? []).map((loop) => loop.stop()))
    },
  }
}
