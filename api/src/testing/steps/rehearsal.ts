import { isDeepStrictEqual } from 'node:util'
import { type Example, power } from '../../features/servers/jobs/examples.ts'
import { findServer } from '../../features/servers/store.ts'
import type { Job } from '../../jobs/job.ts'
import { disagreements } from '../agreement/index.ts'
import type { Rewind } from './checkpoint.ts'
import { atStep, type Mishap, nothing } from './mishaps.ts'
import { bystandersOf, differences, type Outcome, outcomeFor } from './outcome.ts'
import { Run } from './run.ts'
import type { Stage } from './stage.ts'

export interface Trial {
  title: string
  mishap: Mishap
  /** The step at which the operation may fail. Without one, it must end as if nothing had happened. */
  failsAt?: string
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
  readonly #recoveredFrom = new Set<string>()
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
  async attempt({ mishap, failsAt }: Trial): Promise<string[]> {
    const [first = ''] = this.#beforeStep.keys()
    await this.#beforeStep.get(failsAt ?? first)!()
    const { run, failure, outcome } = await this.#play(mishap)
    if (run.blows.length === 0) return ['The mishap never happened.']

    const problems = [...doneTwice(run), ...(await this.#inspect())]
    if (failsAt === undefined) {
      if (failure !== null) return [`It failed: ${failure}`]
      return [
        ...problems,
        ...differences(outcome, this.#wanted, 'outcome'),
        ...differences(effectsOf(run), effectsOf(this.undisturbed), 'What the node did'),
      ]
    }
    if (!failure?.includes('Cleaning up failed')) problems.push(...this.#harmDone(outcome))
    return problems.length > 0 ? problems : this.#recover(outcome)
  }

  /** Both ways out of a failure. Many failures leave the same state, which is tried once. */
  async #recover(outcome: Outcome): Promise<string[]> {
    const state = JSON.stringify([{ ...outcome.server, status_reason: null }, outcome.onNodes])
    if (this.#recoveredFrom.has(state)) return []
    this.#recoveredFrom.add(state)
    const rewind = await this.#stage.checkpoint()
    const deleted = [...(await this.#delete()), ...(await this.#inspect())]
    await rewind()
    const retried = [...(await this.#retry(outcome)), ...(await this.#inspect())]
    return [
      ...deleted.map((problem) => `After a deletion: ${problem}`),
      ...retried.map((problem) => `After a retry: ${problem}`),
    ]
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

  /** A server that shows no failure has the disk and the power that it had, or that it was to get. */
  #harmDone(outcome: Outcome): string[] {
    if (!outcome.server || outcome.server.operation_status !== null) return []
    return ['files', 'status'].flatMap((part) => {
      const of = ({ onNodes }: Outcome) => onNodes.machines[Number(outcome.server!.vmid)]?.[part]
      const isKnown = [this.#before, this.#wanted].some((o) =>
        isDeepStrictEqual(of(o), of(outcome)),
      )
      return isKnown ? [] : differences(of(outcome), of(this.#before), `The usable VM's ${part}`)
    })
  }

  async #delete(): Promise<string[]> {
    const { db, seeThrough } = this.#stage
    const server = await findServer(db, this.#operation.server_id)
    if (server) await seeThrough('DELETE', `/api/admin/servers/${server.uuid}`)
    return (await findServer(db, this.#operation.server_id)) ? ['The server is still there.'] : []
  }

  /** With the Retry button or, where that is not offered and work is left, by asking again. */
  async #retry(outcome: Outcome): Promise<string[]> {
    const { admin, seeThrough, requestFor } = this.#stage
    const path = `/api/admin/operations/${this.#operation.id}`
    if ((await admin.send('GET', path)).body.data?.retry_obstacle === null) {
      await seeThrough('POST', `${path}/retry`).catch(async (error: Error) => {
        if (!error.message.includes('Shut it down first')) throw error
        await seeThrough(...(await requestFor(power('kill'))))
        await this.#askAgain()
      })
    } else if (!isDeepStrictEqual(outcome.onNodes, this.#wanted.onNodes)) await this.#askAgain()
    const { server, onNodes } = await this.#outcome()
    return [
      ...differences(server?.status, this.#wanted.server?.status, 'The status'),
      ...differences(onNodes, this.#wanted.onNodes, 'nodes'),
    ]
  }

  async #askAgain() {
    const { seeThrough, requestFor } = this.#stage
    for (const call of this.#example.calls) await seeThrough(...(await requestFor(call)))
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
