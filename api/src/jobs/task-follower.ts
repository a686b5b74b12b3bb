import type { Driver, TaskId } from '../drivers/driver.ts'
import { repeatWhenDue, type Wakeable } from '../repeat.ts'
import type { Services } from '../services.ts'
import type { TaskRunning } from './node-tasks.ts'
import { pauseAfter } from './pause.ts'
import type { Ticket } from './turn-queue.ts'

const SHORTEST_PAUSE_MS = 100
/** With the turn and the page's refetch on top, a task's end is on screen within a second. */
const LONGEST_PAUSE_MS = 250
/** Of all nodes together. In a rush, more would only take time from the turns. */
const MOST_ASKS_A_SECOND = 150
const IDLE_MS = 60_000

/** An operation that has nothing to do until a node's task ends. */
export interface Wait {
  operationId: number
  task: TaskRunning
  /** For its next turn. */
  ticket: Ticket
  /** When that comes in any case. */
  until: number
}

/**
 * Gives an operation its next turn as soon as its task ends, with one request for all of a node's
 * tasks. It only saves time: the turn asks the node itself, and also comes if this process dies.
 */
export class TaskFollower {
  readonly #services: Services
  /** By operation. */
  readonly #waits = new Map<number, Wait & { dueAt: number; notBefore: number }>()
  /** Lately. One that is followed again has not ended, so the node's list is no guide to it. */
  readonly #takenForEnded = new Set<TaskId>()
  readonly #asking = new Set<Driver>()
  readonly #looks: Wakeable
  #busyNodes = 0

  constructor(services: Services) {
    this.#services = services
    this.#looks = repeatWhenDue(services.log, IDLE_MS, () => Promise.resolve(this.#askWhereDue()))
  }

  follow(wait: Wait): void {
    const { id, sentAt } = wait.task
    const now = Date.now()
    const notBefore = this.#takenForEnded.delete(id) ? now + pauseAfter(now - sentAt) : 0
    const dueAt = Math.max(this.#nextLookAt(wait), notBefore)
    this.#waits.set(wait.operationId, { ...wait, dueAt, notBefore })
    this.#looks.wake()
  }

  /** Hands the tasks over to whichever process plays their turns. */
  async stop(): Promise<void> {
    await this.#looks.stop()
    await this.#hasten([...this.#waits.values()])
  }

  /** Gives the milliseconds until the next is due. */
  #askWhereDue(): number {
    const now = Date.now()
    let soonest = Infinity
    this.#busyNodes = new Set([...this.#waits.values()].map(({ task }) => task.driver)).size
    for (const { operationId, task, dueAt, until } of this.#waits.values()) {
      if (until <= now) this.#waits.delete(operationId)
      else if (this.#asking.has(task.driver)) continue
      else if (dueAt > now) soonest = Math.min(soonest, dueAt)
      // Not awaited: a node that hangs must not delay the others.
      else void this.#ask(task.driver)
    }
    return soonest - now
  }

  async #ask(driver: Driver): Promise<void> {
    this.#asking.add(driver)
    const waits = [...this.#waits.values()].filter(
      ({ task, notBefore }) => task.driver === driver && notBefore <= Date.now(),
    )
    // Without an answer, it is for each turn to judge what is wrong.
    const running = await driver
      .stillRunning(waits.map(({ task }) => task.id))
      .catch((): TaskId[] => [])
    for (const wait of waits) wait.dueAt = this.#nextLookAt(wait)
    await this.#hasten(waits.filter(({ task }) => !running.includes(task.id)))
    this.#asking.delete(driver)
    this.#looks.wake()
  }

  async #hasten(waits: Wait[]): Promise<void> {
    const { log, queue, timing } = this.#services
    for (const wait of waits) {
      const { operationId, task, ticket } = wait
      if (this.#waits.get(operationId) !== wait) continue
      this.#waits.delete(operationId)
      this.#takenForEnded.add(task.id)
      setTimeout(() => this.#takenForEnded.delete(task.id), timing.recheck).unref()
      await queue
        .bringForward(ticket)
        .catch((err: unknown) => log.debug({ err, operationId }, 'a turn is left to its own time'))
    }
  }

  /** Many tasks are over in a moment, so a young one is looked at sooner. */
  #nextLookAt({ task }: Wait): number {
    const now = Date.now()
    const byAge = Math.min(Math.max((now - task.sentAt) / 4, SHORTEST_PAUSE_MS), LONGEST_PAUSE_MS)
    return now + Math.max(byAge, (this.#busyNodes * 1000) / MOST_ASKS_A_SECOND)
  }
}
