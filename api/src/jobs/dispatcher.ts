import type { Logger } from '../log.ts'

const POLL_MS = 500
const AT_ONCE = 8
/** Fewer than the whole, so that a node that hangs leaves room for the others. */
const PER_GROUP = 3
/** Past `AT_ONCE`, only a group without a job gets one. So several nodes that hang stop no other. */
const AT_MOST = 64

interface Grouped {
  groupId?: string | null
}

interface Source<Job> {
  /** The next job that is due, outside these groups. */
  claim(fullGroups: string[]): Promise<Job | undefined>
  run(job: Job): Promise<void>
}

/**
 * Runs several jobs at once, with one loop that claims them. pg-boss's own workers would each ask
 * the database at every poll and every notification.
 */
export class Dispatcher<Job extends Grouped> {
  readonly #log: Logger
  readonly #source: Source<Job>
  readonly #running = new Map<Job, Promise<void>>()
  readonly #loop: Promise<void>
  #wake = (): void => undefined
  #stopping = false
  #failing = false

  constructor(log: Logger, source: Source<Job>) {
    this.#log = log
    this.#source = source
    this.#loop = this.#dispatch()
  }

  /** Looks for a job now, rather than at the next poll. */
  wake(): void {
    this.#wake()
  }

  /** Waits for the jobs in progress. */
  async stop(): Promise<void> {
    this.#stopping = true
    this.wake()
    await this.#loop
    await Promise.all(this.#running.values())
  }

  async #dispatch(): Promise<void> {
    while (!this.#stopping) {
      // Armed before the claim, which may be too early to see the job that a wake is about.
      const woken = new Promise<void>((resolve) => (this.#wake = resolve))
      const poll = setTimeout(this.#wake, POLL_MS)
      const job = await this.#claim()
      if (job) this.#running.set(job, this.#run(job))
      else await woken
      clearTimeout(poll)
    }
  }

  async #claim(): Promise<Job | undefined> {
    if (this.#running.size === AT_MOST) return undefined
    try {
      const job = await this.#source.claim(this.#fullGroups())
      this.#failing = false
      return job
    } catch (err) {
      // Once for each outage of the database, and not at every poll.
      if (!this.#failing) this.#report(err)
      this.#failing = true
      return undefined
    }
  }

  async #run(job: Job): Promise<void> {
    await this.#source.run(job).catch((err: unknown) => this.#report(err))
    const othersMayWait = this.#running.size >= AT_ONCE || this.#fullGroups().length > 0
    this.#running.delete(job)
    if (othersMayWait) this.wake()
  }

  #fullGroups(): string[] {
    const groups = [...this.#running.keys()].flatMap(({ groupId }) => groupId ?? [])
    const share = this.#running.size < AT_ONCE ? PER_GROUP : 1
    const isFull = (group: string): boolean =>
      groups.filter((other) => other === group).length >= share
    return [...new Set(groups)].filter(isFull)
  }

  #report(err: unknown): void {
    this.#log.error({ err }, 'the job queue failed')
  }
}
