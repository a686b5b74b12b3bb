import { isDeepStrictEqual } from 'node:util'
import type { Example } from '../../features/servers/jobs/examples.ts'
import { findServer } from '../../features/servers/store.ts'
import type { Job } from '../../jobs/job.ts'
import { disagreements } from '../agreement/index.ts'
import type { Rewind } from './checkpoint.ts'
import { type Mishap, nothing } from './mishaps.ts'
import { bystandersOf, differences, type Outcome, outcomeFor } from './outcome.ts'
import { Run } from './run.ts'
import type { Stage } from './stage.ts'

/** With `none` it may not fail. With `repair`, Berth cannot know the node's state until the retry. */
export type Recovery = 'none' | 'delete' | 'retry' | 'repair'

/** One example's operation, held at its first step, to be played from there again and again. */
export class Rehearsal {
  /** Of the undisturbed run, by which all others are judged. */
  problems: string[] = []
  undisturbed!: Run
  readonly #stage: Stage
  readonly #example: Example
  readonly #operation: { id: number; server_id: number }
  #rewind!: Rewind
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
    const operation = await stage.worker.work({ until: kind })
    if (!operation)
      throw new Error(`The example starts no ${kind}: ${JSON.stringify(await replies())}`)

    const rehearsal = new Rehearsal(stage, example, operation)
    await rehearsal.#playUndisturbed()
    await replies()
    return rehearsal
  }

  async attempt(mishap: Mishap, recovery: Recovery, onReach: (place: string) => void) {
    await this.#rewind()
    const { run, failure, outcome } = await this.#play(mishap)
    for (const place of run.writes.keys()) onReach(place)
    if (run.blows.length === 0) return ['The mishap never happened.']

    const problems = [...doneTwice(run), ...(recovery === 'repair' ? [] : await this.#inspect())]
    if (recovery === 'none') {
      if (failure !== null) return [`It failed: ${failure}`]
      return [
        ...problems,
        ...differences(outcome, this.#wanted, 'outcome'),
        ...differences(effectsOf(run), effectsOf(this.undisturbed), 'What the node did'),
      ]
    }
    if (recovery !== 'repair') problems.push(...this.#harmDone(outcome))
    if (problems.length > 0) return problems
    const after = recovery === 'delete' ? await this.#delete() : await this.#retry(failure, outcome)
    return [...after, ...(await this.#inspect())].map(
      (problem) => `After the ${recovery}: ${problem}`,
    )
  }

  async #playUndisturbed() {
    this.#rewind = await this.#stage.checkpoint()
    this.#bystanders = await bystandersOf(this.#stage)
    this.#before = await this.#outcome()
    const { run, failure, outcome } = await this.#play(nothing)
    this.undisturbed = run
    this.#wanted = outcome
    this.problems = await this.#inspect()
    if (failure !== null) this.problems.push(`It failed: ${failure}`)
    if (![...run.writes.values()].some((count) => count > 0)) {
      this.problems.push('It writes nothing to the node. Give it something to do, with `after`.')
    }
  }

  async #play(mishap: Mishap) {
    const { db, node, worker } = this.#stage
    const run = new Run(node, mishap)
    await worker.work({ tested: { id: this.#operation.id, run } })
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
  async #retry(failure: string | null, outcome: Outcome): Promise<string[]> {
    const { admin, seeThrough, requestFor } = this.#stage
    const path = `/api/admin/operations/${this.#operation.id}`
    if (failure !== null && (await admin.get(path)).retry_obstacle === null) {
      await seeThrough('POST', `${path}/retry`)
    } else if (!isDeepStrictEqual(outcome.onNodes, this.#wanted.onNodes)) {
      for (const call of this.#example.calls) await seeThrough(...(await requestFor(call)))
    }
    const { server, onNodes } = await this.#outcome()
    return [
      ...differences(server?.status, this.#wanted.server?.status, 'The status'),
      ...differences(onNodes, this.#wanted.onNodes, 'nodes'),
    ]
  }
}

function effectsOf(run: Run): string[] {
  return run.effects().map(({ place, type, vmid }) => `${place}: ${type} ${vmid}`)
}

function doneTwice(run: Run): string[] {
  const effects = run
    .effects()
    .map(({ place, type, input }) => `${place} did ${type} ${input.volume ?? ''}`.trim())
  return effects
    .filter((each, index) => effects.indexOf(each) < index)
    .map((each) => `${each} twice.`)
}
