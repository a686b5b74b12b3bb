import { type Job, NotYet, StepFailure } from '../../jobs/job.ts'
import type { StepContext } from '../../jobs/step-context.ts'
import type { SimulatedNode } from '../../simulator/index.ts'
import type { ApiRequest } from '../../simulator/router.ts'
import type { Task } from '../../simulator/state.ts'
import type { Blow, Mishap, Moment } from './mishaps.ts'

type Place = Pick<Moment, 'step' | 'undoing'>

/** No VM shows whether these were done, so Berth does them again once the node has forgotten. */
const DONE_AGAIN_IN_DOUBT = ['qmrestore', 'qmrollback']

export class Crash extends Error {}

export const nameOf = ({ step, undoing }: Place) => (undoing ? `the undo of ${step}` : step)

/** One operation under one mishap. It wraps the job's steps, deals the blows, and keeps the log. */
export class Run {
  /** By the name of each step and undo that was reached. */
  readonly writes = new Map<string, number>()
  readonly blows: Blow[] = []
  /** Until the turn has ended, the process can do nothing more. */
  isDead = false
  readonly #tasks = new Map<string, Task & { place: string | null }>()
  readonly #moments = new Map<string, number>()
  readonly #node: SimulatedNode
  readonly #mishap: Mishap
  readonly #onEnter: (step: string) => Promise<void>
  #place: Place | null = null

  /** `onEnter` is called before the first attempt at each step. */
  constructor(node: SimulatedNode, mishap: Mishap, onEnter = async (_step: string) => {}) {
    this.#onEnter = onEnter
    this.#node = node
    this.#mishap = mishap
    this.#noteTasks()
  }

  /** The tasks that its steps got through, in order. */
  effects() {
    this.#noteTasks()
    return [...this.#tasks.values()].filter(
      // A file that is removed twice is none the worse for it.
      ({ place, exitStatus, type }) => place && exitStatus === 'OK' && type !== 'imgdel',
    )
  }

  /** A trial whose blows all missed would prove nothing. */
  wasStruck() {
    const hasFailedTask = [...this.#tasks.values()].some((t) => t.place && t.exitStatus !== 'OK')
    return typeof this.blows[0] === 'object' ? hasFailedTask : this.blows.length > 0
  }

  wrap(job: Job): Job {
    const steps = job.steps.map((step) => {
      const around = (undoing: boolean, work) => (context: StepContext, input: unknown) =>
        this.#attempt({ step: step.name, undoing }, context, () => work(context, input))
      return { ...step, run: around(false, step.run), undo: step.undo && around(true, step.undo) }
    })
    return { ...job, steps }
  }

  /** Call it before the node serves a write, while a fault can still be set for it. */
  beforeWrite({ faults }: SimulatedNode, { method, path, parameters }: ApiRequest) {
    if (!this.#place) return
    const blow = this.#reach('write', JSON.stringify([method, path, { ...parameters, digest: 0 }]))
    const name = nameOf(this.#place)
    this.writes.set(name, this.writes.get(name)! + 1)
    if (blow === 'crash' || blow === 'crash_unsent') this.isDead = true
    if (blow === 'crash' || blow === 'lose_reply') faults.loseReply(/./, 596)
    if (blow === 'crash_unsent') faults.refuse(/./, { message: 'Timed out', status: 596 })
    if (typeof blow === 'object') faults.failNextTask(blow.failing, 'The node is on fire.')
    if (blow === 'refuse') faults.refuse(/./, { message: 'The node is on fire.' })
  }

  async #attempt(place: Place, context: StepContext, work: () => Promise<void>) {
    this.#place = place
    if (!this.writes.has(nameOf(place))) {
      this.writes.set(nameOf(place), 0)
      await this.#onEnter(nameOf(place))
    }
    for (const method of ['save', 'commit']) {
      const commit = context[method].bind(context)
      context[method] = async (changes: unknown) => {
        const caller = new Error().stack!.split('\n')[2]
        await commit(changes)
        this.#deal(this.#reach('commit', caller))
      }
    }
    try {
      this.#deal(this.#reach('start'))
      await work()
      if (!this.isDead) this.#deal(this.#reach('end'))
    } finally {
      this.#noteTasks()
      this.#place = null
    }
  }

  #reach(at: Moment['at'], which = '') {
    const place = this.#place!
    const key = `${nameOf(place)} ${at} ${which}`
    const earlier = this.#moments.get(key) ?? 0
    this.#moments.set(key, earlier + 1)
    const blow = this.#mishap({ ...place, at, earlier, writes: this.writes.get(nameOf(place))! })
    if (blow) this.blows.push(blow)
    return blow
  }

  #deal(blow: Blow | false) {
    if (blow === 'fail') throw new StepFailure('The step was made to fail.')
    if (blow === 'crash') {
      this.isDead = true
      throw new Crash()
    }
    if (blow !== 'repeat') return
    this.#noteTasks()
    for (const { upid, type } of this.#node.tasks()) {
      const isOwn = this.#tasks.get(upid)?.place === nameOf(this.#place!)
      if (isOwn && DONE_AGAIN_IN_DOUBT.includes(type)) this.#tasks.delete(upid)
    }
    this.#node.faults.forgetTasks()
    throw new NotYet()
  }

  #noteTasks() {
    for (const task of this.#node.tasks()) {
      const { place } = this.#tasks.get(task.upid) ?? { place: this.#place && nameOf(this.#place) }
      this.#tasks.set(task.upid, { ...task, place })
    }
  }
}
