import { hide } from '@berth/deploy/secrets'
import * as v from 'valibot'
import { fromNow, NOW } from '../database/database.ts'
import { DriverError } from '../drivers/driver.ts'
import { announce, serverChange } from '../features/events/changes.ts'
import { findServer, type ServerRow, saveServer, serverRow } from '../features/servers/store.ts'
import { emitFailure } from '../features/webhooks/events.ts'
import type { Services } from '../services.ts'
import { type Job, type Jobs, NotYet, type Step, StepFailure } from './job.ts'
import { type Lease, LeaseLost, type OperationChanges } from './lease.ts'
import { TaskRunning } from './node-tasks.ts'
import { isBrief, type OperationRow } from './operations.ts'
import { backOff, millisecondsSince, pauseWhileFollowed } from './pause.ts'
import { StepContext } from './step-context.ts'
import type { Wait } from './task-follower.ts'
import { TurnDrivers } from './turn-drivers.ts'
import { CANCELLED, judge, STALLED, TIMED_OUT, type Verdict } from './verdict.ts'

const NOT_WAITING = { waiting_since: null, stalled_since: null }

/** Advances an operation, forwards or undoing, until it ends or has to wait. Gives a wait for a task. */
export async function playTurn(services: Services, jobs: Jobs, lease: Lease): Promise<Wait | null> {
  // Taking it waited, as behind a backup, so it may be about to run out.
  if (lease.fence.refusal()) await lease.renew()
  const drivers = new TurnDrivers(services)
  let { operation } = lease
  while (operation.finished_at === null) {
    const server = await findServer(services.db, operation.server_id)
    if (!server) throw new LeaseLost()
    const context = new StepContext(services, lease, drivers, operation, server)
    const outcome = await new Move(jobs[operation.kind], lease, operation, context).make()
    if ('wait' in outcome) return outcome.wait
    operation = outcome
  }
  return null
}

/** The operation as it now stands, or the end of the turn. */
type Outcome = OperationRow | { wait: Wait | null }

/** One attempt at the current step, and the record of how it went. */
class Move {
  readonly #services: Services
  readonly #job: Job
  readonly #lease: Lease
  readonly #operation: OperationRow
  readonly #server: ServerRow
  readonly #input: unknown
  readonly #context: StepContext

  constructor(job: Job, lease: Lease, operation: OperationRow, context: StepContext) {
    this.#services = context.services
    this.#job = job
    this.#lease = lease
    this.#operation = operation
    this.#server = context.server
    this.#input = v.parse(job.input, operation.input)
    this.#context = context
  }

  async make(): Promise<Outcome> {
    const { state, position, steps } = this.#operation
    if (state === 'running' && position === steps.length) return this.#succeed()
    if (state === 'undoing' && position < 0) return this.#fail()

    const step = this.#job.steps.find(({ name }) => name === steps[position])
    if (state === 'undoing' && !step?.undo) return this.#commit({ position: position - 1 })
    try {
      if (!step) throw new StepFailure('This release cannot resume the action. Try again.')
      await this.#context.awaitLastTask(this.#job.interrupts?.(this.#input) ?? [])
      if (!step.isUndecided?.(this.#server)) this.#context.stopIfCancelled()
      await (state === 'running'
        ? step.run(this.#context, this.#input)
        : step.undo?.(this.#context, this.#input))
    } catch (error) {
      if (error instanceof LeaseLost) throw error
      return this.#setBack(step, error)
    }
    const onwards =
      state === 'running' ? { position: position + 1, detail: null } : { position: position - 1 }
    const news = serverChange(this.#server)
    return this.#lease.save({ ...onwards, ...NOT_WAITING }, { node_task: null }, news)
  }

  async #setBack(step: Step<unknown> | undefined, error: unknown): Promise<Outcome> {
    const { log, timing } = this.#services
    const { id, state, position } = this.#operation
    const foreseen = [NotYet, StepFailure, DriverError].some((type) => error instanceof type)
    if (!foreseen) {
      // It is no error if the server was forgotten under the step, which ends the lease.
      await this.#lease.renew()
      log.error({ err: error, operationId: id }, 'a step threw')
    }

    if (await this.#isUndecided(step)) return this.#holdOn(error)
    const verdict = this.#withinLimits(this.#judge(error))
    if (verdict.is !== 'failed') return this.#wait(verdict, error)

    log.warn({ operationId: id, state, detail: verdict.detail ?? verdict.reason }, 'a step failed')
    if (state === 'undoing') {
      const leftover = `Cleaning up failed as well: ${verdict.detail ?? verdict.reason}`
      return this.#fail({ detail: [this.#operation.detail, leftover].filter(Boolean).join('\n') })
    }
    // If this fails too, the next writer still waits for the task to end.
    if (error instanceof NotYet) await this.#context.cancelLastTask().catch(() => undefined)
    return this.#commit({
      state: 'undoing',
      failed_position: position,
      ...this.#explain(verdict),
      deadline_at: fromNow(timing.undo),
      ...NOT_WAITING,
    })
  }

  /** The node may repeat a password that an earlier step gave it. */
  #judge(error: unknown): Verdict {
    const verdict = judge(error)
    const detail = verdict.detail && hide(verdict.detail, [this.#context.secret ?? ''])
    return { ...verdict, detail }
  }

  /** As the step has left it. */
  async #isUndecided(step: Step<unknown> | undefined): Promise<boolean> {
    if (!step?.isUndecided) return false
    const server = await findServer(this.#services.db, this.#server.id)
    return server !== undefined && step.isUndecided(server)
  }

  async #holdOn(error: unknown): Promise<Outcome> {
    const isOverdue = error instanceof NotYet && millisecondsSince(this.#operation.deadline_at) >= 0
    if (isOverdue) await this.#context.cancelLastTask().catch(() => undefined)
    const { is, detail } = this.#judge(error)
    return this.#wait({ is: is === 'failed' ? 'stalled' : is, detail }, error)
  }

  #explain({ reason, detail }: Extract<Verdict, { is: 'failed' }>): OperationChanges {
    if (this.#operation.cancelled_by === null) return { failure: reason, detail }
    const unstopped = reason === TIMED_OUT ? 'The node did not stop its task in time.' : null
    return { failure: CANCELLED, detail: detail ?? unstopped }
  }

  #withinLimits(verdict: Verdict): Verdict {
    const { deadline_at, stalled_since } = this.#operation
    if (verdict.is === 'failed') return verdict
    const stalled = verdict.is === 'stalled'
    const isLong = millisecondsSince(stalled_since) > this.#services.timing.nodeOutage
    const givenUp = stalled && (this.#job.isAwaited ?? isLong)
    if (!givenUp && millisecondsSince(deadline_at) < 0) return verdict
    return { is: 'failed', reason: stalled ? STALLED : TIMED_OUT, detail: verdict.detail }
  }

  async #wait({ is, detail }: Verdict, cause: unknown): Promise<Outcome> {
    const { db, timing } = this.#services
    const { id: operationId, state, waiting_since, stalled_since } = this.#operation
    // While undoing, `detail` still explains the failure.
    const hasNews = state === 'running' && detail !== this.#operation.detail
    const changes = {
      waiting_since: waiting_since ?? NOW,
      stalled_since: is === 'stalled' ? (stalled_since ?? NOW) : null,
      ...(hasNews && { detail }),
    }
    const task = cause instanceof TaskRunning ? cause : null
    let wait: Wait | null = null
    await this.#lease.commit(changes, async (waiting) => {
      const delayMs = task ? pauseWhileFollowed(waiting, timing) : backOff(waiting)
      if (hasNews) await announce(db, serverChange(this.#server))
      const ticket = await this.#lease.passOn(this.#server, delayMs)
      wait = task && { operationId, task, ticket, until: Date.now() + delayMs }
    })
    return { wait }
  }

  #succeed(): Promise<OperationRow> {
    return this.#commit({ state: 'succeeded', finished_at: NOW, sealed_secret: null }, async () =>
      this.#job.onSuccess?.(this.#services.db, this.#server, this.#input),
    )
  }

  #fail(changes: OperationChanges = {}): Promise<OperationRow> {
    // The secret is kept for a retry, which nobody can ask of a brief operation.
    const secret = isBrief(this.#operation) && { sealed_secret: null }
    const state = this.#operation.cancelled_by === null ? 'failed' : 'cancelled'
    return this.#commit({ ...changes, ...secret, state, finished_at: NOW }, async () => {
      const { db } = this.#services
      const { id, operation_status: before } = this.#server
      await this.#job.onFailure(db, this.#server, this.#input)
      const server = await serverRow(db, id)
      if (server.operation_status === before) return
      await saveServer(db, id, { status_reason: this.#operation.failure })
      await emitFailure(db, server, this.#operation)
    })
  }

  #commit(changes: OperationChanges, work?: () => Promise<void>): Promise<OperationRow> {
    return this.#lease.commit(changes, async () => {
      await work?.()
      await announce(this.#services.db, serverChange(this.#server))
    })
  }
}
