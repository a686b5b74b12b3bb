/**
 * libvirt has no tasks, so a task is a script that runs on the node by itself, in a folder of its
 * own. It goes on without the panel, and any of the panel's processes can follow or cancel it.
 */

import { randomBytes } from 'node:crypto'
import { withoutSecrets } from '@berth/deploy/secrets'
import { DriverError, type TaskId, type TaskKind, type TaskStatus } from '../driver.ts'
import { MOST_LOG_LINES, type TaskLog } from '../task-log.ts'
import type { Host } from './host.ts'
import { releaseLock, takeLock } from './locks.ts'
import { refusalIn } from './refusals.ts'
import { print, type Script, sh } from './sh.ts'

const TASKS = '/var/lib/berth/tasks'
const KEPT_DAYS = 30

/** The subject, the kind, and when it was asked for, by Berth's clock. It names the folder too. */
const TASK_ID = /^(\w+)\.(\w+)\.(\d+)\.[\da-f]+$/

export interface Task {
  kind: TaskKind | 'download' | 'tunnel'
  /** What `findTask` finds it by: a VMID, or another word of letters and digits. */
  subject: number | string
  /** The first line of its log. */
  title: string
  /** The VMID that it holds from before `prepare` until after `undo`. */
  locks?: number
  /** Runs before the answer. If it fails, so does the request, and there is no task. */
  prepare?: Script
  /** `$task` is its folder. Cancelling ends it with SIGTERM, which it may ignore to finish a step. */
  run: Script
  /** After a failure or a cancellation. Each command runs, whether or not the last one failed. */
  undo?: Script
}

export async function startTask(host: Host, task: Task): Promise<TaskId> {
  const { kind, subject, locks, prepare = null } = task
  const id = [subject, kind, Date.now(), randomBytes(4).toString('hex')].join('.')
  const folder = folderOf(id)
  // The script comes through a pipe, so what it holds is neither on disk nor in the process list.
  await host.write(sh`
    ${locks !== undefined && takeLock(locks, kind)}
    ${prepare}
    mkdir -p ${folder}
    exec 9>${`${folder}/running`}
    flock 9
    ${print(supervised(task, folder).source)} 2>&- | setsid sh >>${`${folder}/log`} 2>&1 &
    find ${TASKS} -mindepth 1 -maxdepth 1 -mtime ${`+${KEPT_DAYS}`} -exec rm -rf {} + || true`)
  return id
}

function supervised({ title, locks, run, undo }: Task, folder: string): Script {
  return sh`{
    task=${folder}
    trap : TERM
    echo $$ >"$task/pid"
    ${print(`${title}\n`)}
    (
      set -eu
      [ ! -e "$task/cancelled" ]
      ${run}
    )
    code=$?
    trap '' TERM
    if [ $code != 0 ]; then
      tail -n +2 "$task/log" | tail -n 8 >"$task/failure"
      ( :
        ${undo ?? null}
      )
    fi
    ${locks !== undefined && releaseLock(locks)}
    echo $code >"$task/exit"
  } </dev/null`
}

/** Prints the exit code, `running`, `interrupted` or `forgotten`. */
function showState(id: TaskId): Script {
  return sh`
    task=${folderOf(id)}
    if [ ! -e "$task/running" ]; then echo forgotten
    elif [ ! -s "$task/exit" ] && ! flock -ns "$task/running" true; then echo running
    elif [ -s "$task/exit" ]; then cat "$task/exit"
    else echo interrupted
    fi`
}

export async function taskStatus(host: Host, id: TaskId): Promise<TaskStatus> {
  if (!TASK_ID.test(id)) return { state: 'forgotten' }
  const printed = await host.readAll({
    state: showState(id),
    cancelled: sh`[ ! -e "$task/cancelled" ] || echo yes`,
    failure: sh`[ ! -e "$task/failure" ] || cat "$task/failure"`,
  })
  const state = printed.state.trim()
  if (state === 'running' || state === 'forgotten') return { state }
  if (state === '0') return { state: 'succeeded' }
  const failed = (message: string): TaskStatus => ({
    state: 'failed',
    error: new DriverError('refused', message),
  })
  if (printed.cancelled) return failed('The task was cancelled.')
  if (state === 'interrupted') return failed('The task was cut off, as by a restart of the node.')
  return { state: 'failed', error: refusalIn(printed.failure) }
}

export async function stillRunning(host: Host, ids: readonly TaskId[]): Promise<TaskId[]> {
  const known = ids.filter((id) => TASK_ID.test(id))
  const states = await host.readAll(Object.fromEntries(known.map((id) => [id, showState(id)])))
  return known.filter((id) => states[id]?.trim() === 'running')
}

export async function findTask(
  host: Host,
  kind: Task['kind'],
  subject: Task['subject'],
  since: Date,
): Promise<TaskId | null> {
  const printed = await host.read(sh`
    cd ${TASKS} 2>/dev/null || exit 0
    printf '%s\n' ${`${subject}.${kind}.`}*`)
  const askedAt = (id: string): number => Number(TASK_ID.exec(id)?.[3])
  const recent = printed.split('\n').filter((id) => askedAt(id) >= since.getTime())
  return recent.toSorted((a, b) => askedAt(b) - askedAt(a))[0] ?? null
}

/** Only a task that still holds its file is signalled, so never a later process with its number. */
export async function cancelTask(host: Host, id: TaskId): Promise<void> {
  if (!TASK_ID.test(id)) return
  await host.write(sh`
    [ "$(${showState(id)})" = running ] || exit 0
    cd ${folderOf(id)}
    [ ! -e cancelled ] || exit 0
    : >cancelled
    [ ! -s pid ] || kill -TERM "-$(cat pid)" 2>/dev/null || true`)
}

export async function taskLog(host: Host, id: TaskId): Promise<TaskLog | null> {
  if (!TASK_ID.test(id)) return null
  const log = `${folderOf(id)}/log`
  const printed = await host.read(sh`
    [ -e ${log} ] || exit 0
    tr '\r' '\n' <${log} | grep -a . | cut -c -500 | cat -n | tail -n ${MOST_LOG_LINES}`)
  const numbered = [...printed.matchAll(/^ *(\d+)\t(.*)$/gm)]
  if (numbered.length === 0) return null
  return {
    lines: numbered.map(([, , line = '']) =>
      withoutSecrets(line.replace(/\p{Cc}/gu, ' ').trimEnd()),
    ),
    omitted: Number(numbered[0]?.[1]) - 1,
  }
}

export function folderOf(id: TaskId): string {
  if (!TASK_ID.test(id)) throw new Error(`${id} is not a task's id.`)
  return `${TASKS}/${id}`
}
