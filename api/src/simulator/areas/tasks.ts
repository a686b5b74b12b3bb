import * as v from 'valibot'
import { integer, Vmid } from '../parameters.ts'
import { invalid } from '../refusal.ts'
import { route, shuffled } from '../router.ts'
import type { Simulation } from '../simulation.ts'
import type { Task } from '../state.ts'
import { wholeLog } from '../task-log.ts'

export const taskRoutes = [
  route(
    'GET /nodes/{node}/tasks',
    {
      source: v.optional(v.picklist(['archive', 'active', 'all']), 'archive'),
      vmid: v.optional(Vmid),
      typefilter: v.optional(v.string()),
      since: v.optional(integer(0), '0'),
      limit: v.optional(integer(0), '50'),
    },
    ({ tasks }, { source, vmid, typefilter, since, limit }) => {
      const newest = tasks
        .all()
        .filter((task) => source !== (task.exitStatus === null ? 'archive' : 'active'))
        .filter((task) => task.vmid === (vmid ?? task.vmid))
        .filter((task) => task.type === (typefilter ?? task.type))
        .filter((task) => secondsOf(task.startedAt) >= since)
        .toReversed()
        .slice(0, limit)
      return shuffled(newest).map((task) => ({
        ...describe(task),
        // In this list, unlike in a task's own status, `status` holds the outcome.
        status: task.exitStatus ?? 'RUNNING',
        endtime: task.exitStatus === null ? undefined : secondsOf(task.endsAt),
      }))
    },
  ),

  route('GET /nodes/{node}/tasks/{upid}/status', { upid: v.string() }, (simulation, { upid }) => {
    const task = knownTask(simulation, upid)
    const status = task.exitStatus === null ? 'running' : 'stopped'
    return { ...describe(task), status, exitstatus: task.exitStatus ?? undefined }
  }),

  route(
    'GET /nodes/{node}/tasks/{upid}/log',
    { upid: v.string(), start: v.optional(integer(0), '0'), limit: v.optional(integer(1), '50') },
    (simulation, { upid, start, limit }) =>
      wholeLog(simulation, knownTask(simulation, upid))
        .map((t, index) => ({ n: index + 1, t }))
        .slice(start, start + limit),
  ),

  route('DELETE /nodes/{node}/tasks/{upid}', { upid: v.string() }, (simulation, { upid }) => {
    const task = knownTask(simulation, upid)
    if (task.exitStatus === null) simulation.tasks.interrupt(task)
  }),
]

function knownTask({ tasks }: Simulation, upid: string): Task {
  const task = tasks.all().find((candidate) => candidate.upid === upid)
  if (!task) throw invalid({ upid: 'no such task' })
  return task
}

function describe({ upid, pid, type, startedAt }: Task): object {
  const starttime = secondsOf(startedAt)
  const { 1: node, 6: id, 7: starter = '' } = upid.split(':')
  const [user, tokenid] = starter.split('!')
  return { upid, node, pid, type, id, user, tokenid, starttime }
}

function secondsOf(ms: number): number {
  return Math.floor(ms / 1000)
}
