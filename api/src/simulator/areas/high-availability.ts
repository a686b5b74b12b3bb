/** For a VM under the HA manager, a task only hands a request over. The work comes later. */
import type { TaskType } from '../state.ts'
import type { Worker } from '../task-runner.ts'

/** The manager looks at its requests about this often. */
const ROUND_MS = 10_000

export const highAvailabilityWorkers = {
  hastart: requestFor('qmstart'),
  hastop: requestFor('qmstop'),
  hamigrate: requestFor('qmigrate'),
}

function requestFor(work: TaskType): Worker {
  return {
    lifelikeMs: 300,
    locksFile: false,
    finish({ tasks }, { vmid, input }) {
      tasks.start(work, vmid, { user: 'root@pam', input, lifelikeMs: ROUND_MS })
    },
  }
}
