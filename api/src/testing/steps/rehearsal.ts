import { isDeepStrictEqual } from 'node:util'
import type { Example } from './examples.ts'
import type { Job } from '../../jobs/job.ts'
import { disagreements } from '../agreement/index.ts'
import type { Rewind } from './checkpoint.ts'
import { atStep, type Mishap, nothing } from './mishaps.ts'
import { bystandersOf, differences, harmDone, type Outcome, outcomeFor } from './outcome.ts'
import { deleteServer, retry } from './recovery.ts'
import { Run } from './run.ts'
import type { Stage } from './stage.ts'

export interface Trial {
  title: string
  mishap: Mishap
  /** The step at which the operation may fail. Without one, it must end as if nothing had happened. */
  failsAt?: string
  /** Its mishap fails the undos. In any other trial, they must clean up. */
  failsUndos?: boolean
}

/** One example's operation, saved before each step, to be played from there again and again. */
export class Rehearsal {
  /** Of the undisturbed run, by which all others are judged. */
  problems: string[] = []
  undisturbed!: Run
  readonly reached = new Set<string>()
  readonly #stage: Stage
  readonly #example: Example
  readonly #operation: { id: number; server_id: number }
  readonly #beforeStep = new Map<string, Rewind>()
  readonly #retriedFrom = new Set<string>()
  #bystanders!: Awaited<ReturnType<typeof bystandersOf>>
  #before!: Outcome
  #wanted!: Outcome

  private constructor(stage: Stage, example: Example, operation) {
    this.#stage = stage
    this.#example = example
    this.#operation = operation
  }

  static async begin(stage: Stage, { kind }: Job, example: Example): Promise<Rehearsal> {
    await stage.reset()
    for (const call of example.after ?? [])
      await stage.seeThrough(...(await stage.requestFor(call)))
    const sent = []
    for (const call of example.calls) sent.push(await stage.send(...(await stage.requestFor(call))))
    const replies = () => Promise.all(sent.map(async ({ reply }) => (await reply).body))
    const { failingAt } = example
    const run = failingAt ? new Run(stage.node, atStep(failingAt, { at: 'start' }, 'fail')) : null
    const operation = await stage.worker.work({ until: kind, run })
    if (!operation)
      throw new Error(`The example starts no ${kind}: ${JSON.stringify(await replies())}`)

    const rehearsal = new Rehearsal(stage, example, operation)
    await rehearsal.#playUndisturbed()
    await replies()
    return rehearsal
  }

  /** Gives what went wrong. */
  async attempt({ mishap, failsAt, failsUndos }: Trial): Promise<string[]> {
    const [first = ''] = this.#beforeStep.keys()
    await this.#beforeStep.get(failsAt ?? first)!()
    const { run, failure, outcome } = await this.#play(mishap)
    if (!run.wasStruck()) return ['The mishap never happened.']

    const problems = [...doneTwice(run), ...(await this.#inspect())]
    if (failsAt === undefined) {
      if (failure !== null) return [`It failed: ${failure}`]
      return [
        ...problems,
        ...differences(outcome, this.#wanted, 'outcome'),
        ...differences(effectsOf(run), effectsOf(this.undisturbed), 'What the node did'),
      ]
    }
    const admitsLeftovers = failure?.includes('Cleaning up failed') ?? false
    if (admitsLeftovers && !failsUndos) problems.push(`An undo failed: ${failure}`)
    if (!admitsLeftovers) problems.push(...harmDone(outcome, this.#before, this.#wanted))
    if (problems.length > 0 || failure === null) return problems
    return this.#recover(outcome, admitsLeftovers)
  }

  /** Both ways out of a failure. Many failures leave the same state, which is tried once. */
  async #recover(outcome: Outcome, admitsLeftovers: boolean): Promise<string[]> {
    const stage = this.#stage
    const state = JSON.stringify([{ ...outcome.server, status_reason: null }, outcome.onNodes])
    if (this.#retriedFrom.has(state)) return []
    this.#retriedFrom.add(state)

    const problems: string[] = []
    if (!stage.deletedFrom.has(state)) {
      stage.deletedFrom.add(state)
      const rewind = await stage.checkpoint()
      const found = [...(await deleteServer(stage, outcome)), ...(await this.#inspect())]
      // A VM that was never adopted keeps a marker that could not be taken back. It opens nothing.
      const excused = admitsLeftovers && `VM ${stage.scene.unmanagedVmid} is leaked`
      const rest = found.filter((problem) => !excused || !problem.startsWith(excused))
      problems.push(...rest.map((problem) => `After a deletion: ${problem}`))
      await rewind()
    }
    const isDone = isDeepStrictEqual(outcome.onNodes, this.#wanted.onNodes)
    await retry(stage, this.#example, this.#operation.id, { isDone })
    const { server, onNodes } = await this.#outcome()
    const retried = [
      ...differences(server?.status, this.#wanted.server?.status, 'The status'),
      ...differences(onNodes, this.#wanted.onNodes, 'nodes'),
      ...(await this.#inspect()),
    ]
    return [...problems, ...retried.map((problem) => `After a retry: ${problem}`)]
  }

  async #playUndisturbed() {
    this.#bystanders = await bystandersOf(this.#stage)
    this.#before = await this.#outcome()
    const { run, failure, outcome } = await this.#play(nothing, async (step) => {
      this.#beforeStep.set(step, await this.#stage.checkpoint())
    })
    this.undisturbed = run
    this.#wanted = outcome
    this.problems = await this.#inspect()
    if (failure !== null) this.problems.push(`It failed: ${failure}`)
    if (![...run.writes.values()].some((count) => count > 0)) {
      this.problems.push('It writes nothing to the node. Give it something to do, with `after`.')
    }
  }

  async #play(mishap: Mishap, onEnter?: (step: string) => Promise<void>) {
    const { db, node, worker } = this.#stage
    const run = new Run(node, mishap, onEnter)
    await worker.work({ run })
    for (const place of run.writes.keys()) this.reached.add(place)
    const ended = await db.query
      .selectFrom('operations')
      .select(['failure', 'detail'])
      .where('id', '=', this.#operation.id)
      .executeTakeFirst()
    const failure = ended?.failure ? `${ended.failure} ${ended.detail ?? ''}` : null
    return { run, failure, outcome: await this.#outcome() }
  }

  #outcome() {
    return outcomeFor(this.#stage, this.#operation.server_id)
  }

  /** What must hold whenever the work has ended. */
  async #inspect(): Promise<string[]> {
    const { db, nodes, logLines, trespasses } = this.#stage
    return [
      ...trespasses.splice(0),
      ...(await disagreements(db, nodes)),
      ...differences(await bystandersOf(this.#stage), this.#bystanders, 'bystanders'),
      ...logLines.splice(0).filter((line) => JSON.parse(line).level >= 50),
    ]
  }
}

function effectsOf(run: Run): string[] {
  return run.effects().map(({ place, type, vmid }) => `${place}: ${type} ${vmid}`)
}

function doneTwice(run: Run): string[] {
  const effects = effectsOf(run)
  return effects
    .filter((each, index) => effects.indexOf(each) < index)
    .map((each) => `The node did this twice: ${each}.`)
}
