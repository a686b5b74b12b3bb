import { DriverError, type TaskId, type TaskKind, type TaskStatus } from '../driver.ts'
import { MOST_LOG_LINES, type TaskLog as LogEnd } from '../task-log.ts'
import type { Client, Parameters } from './client.ts'
import { HA_TASK_TYPES, haRequestStatus, isHaRequest } from './high-availability.ts'
import { faultOf, quote, says } from './refusals.ts'
import { Ignored, Task, TaskLog, Tasks } from './replies.ts'
import { parseUpid, type UpidFields } from './upid.ts'

const TASK_TYPES: Record<TaskKind, string> = {
  clone: 'qmclone',
  resize: 'resize',
  destroy: 'qmdestroy',
  take_snapshot: 'qmsnapshot',
  roll_back: 'qmrollback',
  remove_snapshot: 'qmdelsnapshot',
  migrate: 'qmigrate',
  backup: 'vzdump',
  restore: 'qmrestore',
  start: 'qmstart',
  restart: 'qmreboot',
  shutdown: 'qmshutdown',
  kill: 'qmstop',
  reset: 'qmreset',
  suspend: 'qmpause',
  resume: 'qmresume',
}

export const NO_SUCH_TASK = /no such task/
/** All that a failed backup or move says for itself. */
const CAUSE_IS_IN_LOG = /^(job errors|migration (aborted|problems))$/
const LINES_PER_REQUEST = 5000
const MOST_LOG_REQUESTS = 10
/** Proxmox lists 50 unless told otherwise. */
const MOST_ACTIVE_TASKS = 5000

type Ending =
  { state: 'running' } | { state: 'forgotten' } | { state: 'stopped'; exitStatus: string }

export async function exitStatusOf(client: Client, task: TaskId): Promise<Ending> {
  const reply = await client
    .request('GET', `${pathOf(task)}/status`, Task)
    .catch((error: unknown) => {
      if (says(error, NO_SUCH_TASK)) return null
      throw error
    })
  if (reply === null) return { state: 'forgotten' }
  if (reply.status !== 'stopped') return { state: 'running' }
  return { state: 'stopped', exitStatus: reply.exitstatus ?? 'no reason given' }
}

export function isSuccess(exitStatus: string): boolean {
  return /^(OK|WARNINGS: \d+)$/.test(exitStatus)
}

export async function taskStatus(client: Client, task: TaskId): Promise<TaskStatus> {
  const ending = await exitStatusOf(client, task)
  if (ending.state !== 'stopped') return ending

  const outcome = ending.exitStatus
  if (isSuccess(outcome)) {
    const fields = fieldsOf(task)
    return isHaRequest(fields) ? haRequestStatus(client, fields) : { state: 'succeeded' }
  }
  const cause = (CAUSE_IS_IN_LOG.test(outcome) && (await loggedErrors(client, task))) || outcome
  const message = `The node's task failed: ${quote(cause, [client.connection.secret])}`
  return { state: 'failed', error: new DriverError(faultOf(cause), message) }
}

export async function stillRunning(client: Client, tasks: readonly TaskId[]): Promise<TaskId[]> {
  const running = new Set<TaskId>()
  for (const node of new Set(tasks.map((task) => fieldsOf(task).node))) {
    const active = await client.request('GET', tasksPathOf(node), Tasks, {
      source: 'active',
      limit: MOST_ACTIVE_TASKS,
    })
    for (const { upid } of active) running.add(upid)
  }
  // The work of these goes on after their own task has ended.
  for (const task of tasks.filter((each) => isHaRequest(fieldsOf(each)))) {
    if ((await taskStatus(client, task)).state === 'running') running.add(task)
  }
  return tasks.filter((task) => running.has(task))
}

/** A log that cannot be read must not hide the failure. */
async function loggedErrors(client: Client, task: TaskId): Promise<string | null> {
  const { lines } = await endOfLog(client, task).catch(() => ({ lines: [] }))
  const errors = lines.filter((line) => /\berror\b/i.test(line) && !line.startsWith('TASK '))
  return errors.join(' ') || null
}

/** Proxmox counts lines from the start, and the cause of a failure is at the end. */
export async function endOfLog(client: Client, task: TaskId): Promise<LogEnd> {
  let lines: string[] = []
  let total = 0
  for (let request = 0; request < MOST_LOG_REQUESTS; request++) {
    const read = await logLines(client, task, LINES_PER_REQUEST, total)
    lines = [...lines, ...read].slice(-MOST_LOG_LINES)
    total += read.length
    if (read.length < LINES_PER_REQUEST) break
  }
  return { lines, omitted: total - lines.length }
}

export async function logLines(
  client: Client,
  task: TaskId,
  limit: number,
  start = 0,
): Promise<string[]> {
  const lines = await client.request('GET', `${pathOf(task)}/log`, TaskLog, { start, limit })
  return lines.map(({ t }) => t)
}

export async function findTask(
  client: Client,
  kind: TaskKind,
  vmid: number,
  since: Date,
): Promise<TaskId | null> {
  const types = [TASK_TYPES[kind], HA_TASK_TYPES[kind] ?? []].flat()
  const lists = types.map((typefilter) => ownTasks(client, { vmid, typefilter }, since))
  return (await Promise.all(lists)).flat().sort(newestFirst)[0]?.upid ?? null
}

/** Newest first. Only this token's count: an operator may have started one of the same kind. */
export async function ownTasks(
  client: Client,
  filter: Parameters,
  since: Date,
): Promise<(UpidFields & { upid: TaskId })[]> {
  const listed = await client.request('GET', `${client.nodePath}/tasks`, Tasks, {
    source: 'all',
    ...filter,
    since: Math.floor(since.getTime() / 1000),
  })
  const own = listed.flatMap(({ upid }) => {
    const fields = parseUpid(upid)
    return fields?.user === client.connection.tokenId ? [{ upid, ...fields }] : []
  })
  return own.sort(newestFirst)
}

function newestFirst(a: UpidFields, b: UpidFields): number {
  return b.startSeconds - a.startSeconds || b.startTicks - a.startTicks
}

export async function cancelTask(client: Client, task: TaskId): Promise<void> {
  await client.request('DELETE', pathOf(task), Ignored).catch((error: unknown) => {
    if (!says(error, NO_SUCH_TASK)) throw error
  })
}

/** A task is asked for on the node that runs it, which need not be the connection's. */
function pathOf(task: TaskId): string {
  return `${tasksPathOf(fieldsOf(task).node)}/${encodeURIComponent(task)}`
}

function tasksPathOf(node: string): string {
  return `/nodes/${encodeURIComponent(node)}/tasks`
}

function fieldsOf(task: TaskId): UpidFields {
  const fields = parseUpid(task)
  if (!fields) throw new DriverError('refused', `"${task}" is not the id of a Proxmox task.`)
  return fields
}
