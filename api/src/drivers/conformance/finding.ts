import { CLOCK_SKEW_MS, type TaskId, type TaskKind } from '../driver.ts'
import { assertSame } from './assertions.ts'
import type { Site } from './bench.ts'

/** Finishes a task, and on the way finds it as a job would whose request went unanswered. */
export async function finishFound(
  { driver, tasks }: Site,
  kind: TaskKind,
  vmid: number,
  start: () => Promise<TaskId | null>,
): Promise<TaskId> {
  const since = new Date(Date.now() - CLOCK_SKEW_MS)
  const task = await tasks.begin(kind, start())
  assertSame(`The newest "${kind}" task`, await driver.findTask(kind, vmid, since), task)
  return tasks.finish(kind, task)
}
