import { setTimeout as sleep } from 'node:timers/promises'
import { TOKEN_ID } from './inventory.ts'
import { Refusal } from './refusal.ts'
import type { Simulation } from './simulation.ts'
import type { Task, TaskType } from './state.ts'

const FILE_LOCK_WAIT_MS = 10_000
const TASKS_KEPT = 1000

export interface Worker {
  lifelikeMs: number
  /** Whether the task has its VM's file lock to itself while it runs. */
  locksFile: boolean
  /** Does the work, all at the task's end. A `Refusal` fails the task. */
  finish(simulation: Simulation, task: Task): void
  cleanUpAfterFailure?(simulation: Simulation, task: Task): void
  /** Gives the exit status, where that is not the cause itself. */
  reportFailure?(task: Task, cause: string): string
  /** The log of a task that is still running. */
  logSoFar?(simulation: Simulation, task: Task): string[]
  /** Whether the task is still waiting for its turn. */
  isQueued?(simulation: Simulation, task: Task): boolean
}

export type Workers = Record<TaskType, Worker>

export interface Plan {
  /** What the UPID names in place of the VMID. */
  subject?: string
  /** Who started it, unless that was the token. */
  user?: string
  input?: Task['input']
  /** For a task that is bound to fail. */
  fate?: string
  lifelikeMs?: number
}

export class TaskRunner {
  readonly #simulation: Simulation
  readonly #workers: Workers

  constructor(simulation: Simulation, workers: Workers) {
    this.#simulation = simulation
    this.#workers = workers
  }

  /** Gives the task's UPID. */
  start(type: TaskType, vmid: number, plan: Plan = {}): string {
    const simulation = this.#simulation
    const { state, troubles } = simulation
    const worker = this.#workers[type]
    const now = simulation.now()
    const pid = (state.tasks.at(-1)?.pid ?? 0x4000) + 1
    const numbers = [pid, pid * 16, Math.floor(now / 1000)].map(hex).join(':')
    const { subject = vmid, user = TOKEN_ID } = plan
    const upid = `UPID:${simulation.name}:${numbers}:${type}:${subject}:${user}:`

    const givesUpAt = now + simulation.paced(FILE_LOCK_WAIT_MS)
    const beginsAt = worker.locksFile ? Math.max(now, this.#fileLockEnd(vmid)) : now
    let ending = { endsAt: givesUpAt, fate: fileLockTimeout(vmid) }
    if (beginsAt <= givesUpAt) {
      const trouble = troubles.takeForTask(type)
      const durationMs =
        trouble?.durationMs ?? simulation.paced(plan.lifelikeMs ?? worker.lifelikeMs)
      ending = { endsAt: beginsAt + durationMs, fate: plan.fate ?? trouble?.fate ?? 'OK' }
      trouble?.onStart?.(upid)
    }

    const input = plan.input ?? {}
    state.tasks = state.tasks.filter((task) => isRunning(task) || task.pid > pid - TASKS_KEPT)
    state.tasks.push({
      upid,
      pid,
      type,
      vmid,
      input,
      startedAt: now,
      ...ending,
      exitStatus: null,
      log: [],
    })
    return upid
  }

  /** This member's, oldest first. */
  all(): Task[] {
    const { state, name } = this.#simulation
    return state.tasks.filter(({ upid }) => upid.startsWith(`UPID:${name}:`))
  }

  running(): Task[] {
    return this.all().filter(isRunning)
  }

  logOf(task: Task): string[] {
    const worker = this.#workers[task.type]
    return isRunning(task) && worker.logSoFar ? worker.logSoFar(this.#simulation, task) : task.log
  }

  endThoseDue(until: number): void {
    const { heldTasks } = this.#simulation.troubles
    const due = this.running().filter((task) => task.endsAt <= until && !heldTasks.has(task.upid))
    for (const task of due.sort((a, b) => a.endsAt - b.endsAt)) {
      if (!this.#workers[task.type].isQueued?.(this.#simulation, task)) this.#end(task)
    }
    if (due.length > 0) this.#simulation.save()
  }

  interrupt(task: Task): void {
    task.endsAt = this.#simulation.now()
    task.fate = 'interrupted by signal'
    this.#end(task)
  }

  /** For calls that are not tasks: they keep the caller waiting instead. */
  async waitForFileLock(vmid: number): Promise<void> {
    const simulation = this.#simulation
    const looks = 20
    for (let look = 0; this.#fileLockEnd(vmid) > simulation.now(); look++) {
      if (look === looks) throw new Refusal(fileLockTimeout(vmid))
      await sleep(simulation.paced(FILE_LOCK_WAIT_MS / looks), undefined, { ref: false })
      simulation.catchUp()
    }
  }

  /** Gives the exit status, or null if the task outlasts the wait. */
  async waitForEnd(upid: string, lifelikeMs: number): Promise<string | null> {
    const simulation = this.#simulation
    const task = simulation.state.tasks.find((candidate) => candidate.upid === upid)
    const looks = 10
    for (let look = 0; look < looks && task?.exitStatus === null; look++) {
      await sleep(simulation.paced(lifelikeMs / looks), undefined, { ref: false })
      simulation.catchUp()
    }
    return task?.exitStatus ?? null
  }

  #fileLockEnd(vmid: number): number {
    const { heldFileLocks, heldTasks } = this.#simulation.troubles
    const ends = this.running()
      .filter((task) => task.vmid === vmid && this.#workers[task.type].locksFile)
      .filter((task) => task.fate !== fileLockTimeout(vmid))
      .map((task) => (heldTasks.has(task.upid) ? Number.POSITIVE_INFINITY : task.endsAt))
    return heldFileLocks.has(vmid) ? Number.POSITIVE_INFINITY : Math.max(0, ...ends)
  }

  #end(task: Task): void {
    const worker = this.#workers[task.type]
    try {
      if (!/^(OK|WARNINGS: \d+)$/.test(task.fate)) throw new Refusal(task.fate)
      worker.finish(this.#simulation, task)
      task.exitStatus = task.fate
    } catch (error) {
      if (!(error instanceof Refusal)) throw error
      worker.cleanUpAfterFailure?.(this.#simulation, task)
      task.exitStatus = worker.reportFailure?.(task, error.message) ?? error.message
    }
  }
}

function isRunning(task: Task): boolean {
  return task.exitStatus === null
}

function fileLockTimeout(vmid: number): string {
  return `can't lock file '/var/lock/qemu-server/lock-${vmid}.conf' - got timeout`
}

function hex(value: number): string {
  return value.toString(16).toUpperCase().padStart(8, '0')
}
