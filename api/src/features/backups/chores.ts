import { repeat, type Stoppable } from '../../repeat.ts'
import type { Services } from '../../services.ts'
import { runDueSchedules } from './scheduler.ts'
import { sweepArchives } from './sweeper.ts'

/** Two loops, so that a slow node's removals never delay a schedule. */
export function startBackupChores(services: Services): Stoppable {
  const loops = [runDueSchedules, sweepArchives].map((chore) =>
    repeat(services.log, services.timing.chores, () => chore(services)),
  )
  return {
    async stop(): Promise<void> {
      await Promise.all(loops.map((loop) => loop.stop()))
    },
  }
}
