import { messageOf } from '../../errors.ts'
import type { Example } from './examples.ts'
import type { Job, Step } from '../../jobs/job.ts'
import {
  atStep,
  type Blow,
  crashes,
  failures,
  lostReplies,
  type Mishap,
  type Moment,
  repeats,
} from './mishaps.ts'
import { Rehearsal, type Trial } from './rehearsal.ts'
import { nameOf, type Run } from './run.ts'
import type { Stage } from './stage.ts'

const EXAMPLES_FILE = 'api/src/testing/steps/examples.ts'

/** Gives all that went wrong, in words. */
export async function tryEveryStep(stage: Stage, job: Job, examples: Example[]): Promise<string[]> {
  const problems: string[] = []
  const reached: string[] = []
  for (const example of examples) {
    const title = example.calls.map((call) => describe(stage, call)).join(', ')
    const rehearsal = await Rehearsal.begin(stage, job, example)
    problems.push(...rehearsal.problems.map((problem) => `${title}, undisturbed: ${problem}`))
    if (rehearsal.problems.length > 0) continue

    for (const trial of trialsFor(job, rehearsal.undisturbed)) {
      const found = await rehearsal.attempt(trial).catch((error: unknown) => [messageOf(error)])
      problems.push(...found.map((problem) => `${title}, ${trial.title}: ${problem}`))
    }
    reached.push(...rehearsal.reached)
  }
  return problems.length > 0 ? problems : neverReached(job, reached)
}

function trialsFor(job: Job, undisturbed: Run): Trial[] {
  const steps = job.steps.filter(({ name }) => undisturbed.writes.has(name))
  return [
    { title: 'with every step repeated', mishap: repeats },
    { title: 'with a crash at every moment', mishap: crashes },
    // A request that is waiting is told at once.
    {
      title: 'with every reply lost',
      mishap: lostReplies,
      failsAt: job.isAwaited && steps[0]?.name,
    },
    ...steps.flatMap((step) => failuresAt(step, undisturbed)),
  ]
}

/** Each has a mishap of its own for the undos. */
function failuresAt({ name, undo }: Step<unknown>, undisturbed: Run): Trial[] {
  const trial = (title: string, when: Partial<Moment>, blow: Blow, inUndos: Mishap): Trial => ({
    title,
    failsAt: name,
    failsUndos: inUndos === failures,
    mishap: atStep(name, when, blow, inUndos),
  })
  const writes = undisturbed.writes.get(name)!
  const task = undisturbed.effects().findLast(({ place }) => place === name)
  const lastWrite = { at: 'write', writes: writes - 1 } as const
  const refusal = task ? { failing: task.type } : 'refuse'
  const givenUp = `giving up on ${name} and the undos`
  return [
    trial(`failing before ${name}`, { at: 'start' }, 'fail', repeats),
    trial(`failing after ${name}`, { at: 'end' }, 'fail', crashes),
    writes > 0 && trial(`with the node failing ${name}`, lastWrite, refusal, lostReplies),
    // As in an outage: the node gets its task done, but the step never learns of it.
    task && trial(givenUp, { at: 'start', earlier: 1 }, 'fail', failures),
    !task && undo && trial(givenUp, { at: 'end' }, 'fail', failures),
  ].filter((each) => typeof each === 'object')
}

function neverReached({ kind, steps }: Job, reached: string[]): string[] {
  return steps
    .flatMap(({ name, undo }) => (undo ? [name, nameOf({ step: name, undoing: true })] : [name]))
    .filter((place) => !reached.includes(place))
    .map(
      (place) =>
        `No example of the job ${kind} reaches ${place}. Add a request that does to ${EXAMPLES_FILE}, or remove a step that none can reach.`,
    )
}

function describe({ scene }: Stage, { endpoint, body }: Example['calls'][number]): string {
  const { state = '' } = (body?.(scene) ?? {}) as { state?: string }
  return `${endpoint.id} ${state}`.trim()
}
