import type { Driver, TaskId, TaskKind, TaskStatus } from '../driver.ts'
import { gaveUpOn, lookFor } from './waiting.ts'

type Kind = TaskKind | 'download'
type Started = Promise<TaskId | null> | TaskId | null

/** Any other is brief, and may leave a lock behind if it is cancelled. */
const WORTH_CANCELLING: Kind[] = ['clone', 'backup', 'restart', 'shutdown', 'migrate', 'download']

/** The tasks that the suite has started on one node. */
export class Tasks {
  readonly #driver: Driver
  readonly #patienceMs: number
  readonly #signal: AbortSignal
  readonly #unfinished = new Map<TaskId, Kind>()

  constructor(driver: Driver, patienceMs: number, signal: AbortSignal) {
    this.#driver = driver
    this.#patienceMs = patienceMs
    this.#signal = signal
  }

  async begin(kind: Kind, started: Started): Promise<TaskId> {
    const task = await started
    if (task === null) throw new Error(`The driver saw no need for the ${nameOf(kind)}.`)
    this.#unfinished.set(task, kind)
    return task
  }

  /** Throws the error that the task fails with. */
  async finish(kind: Kind, started: Started): Promise<TaskId> {
    const task = await this.begin(kind, started)
    const outcome = await this.outcomeOf(task)
    if (outcome.state === 'failed') throw outcome.error
    if (outcome.state === 'forgotten') throw new Error(`The node has lost the ${nameOf(kind)}.`)
    return task
  }

  async outcomeOf(task: TaskId): Promise<TaskStatus> {
    const outcome = await lookFor(() => this.#ending(task), this.#patienceMs, this.#signal)
    const kind = this.#unfinished.get(task)
    if (!outcome) throw gaveUpOn(`the ${kind ? nameOf(kind) : 'task'} to end`, this.#patienceMs)
    this.#unfinished.delete(task)
    return outcome
  }

  /** Leaves none running, even after an interruption. */
  async endAll(): Promise<void> {
    for (const [task, kind] of this.#unfinished) {
      this.#unfinished.delete(task)
      if (WORTH_CANCELLING.includes(kind)) await this.#driver.cancelTask(task)
      await lookFor(() => this.#ending(task), this.#patienceMs)
    }
  }

  /** For cleaning up, which no interruption stops. */
  uninterrupted(): Tasks {
    return new Tasks(this.#driver, this.#patienceMs, new AbortController().signal)
  }

  async #ending(task: TaskId): Promise<TaskStatus | null> {
    const status = await this.#driver.taskStatus(task)
    return status.state === 'running' ? null : status
  }
}

function nameOf(kind: Kind): string {
  return `"${kind.replace('_', ' ')}" task`
}
