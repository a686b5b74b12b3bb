import type { Example } from '../../features/servers/jobs/examples.ts'
import type { Job } from '../../jobs/job.ts'
import { messageOf } from '../../startup-error.ts'
import { atStep, crashes, failures, lostReplies, type Mishap, repeats } from './mishaps.ts'
import { type Recovery, Rehearsal } from './rehearsal.ts'
import { nameOf, type Run } from './run.ts'
import type { Stage } from './stage.ts'

const EXAMPLES_FILE = 'api/src/features/servers/jobs/examples.ts'

type Trial = [title: string, mishap: Mishap, afterFailure: Recovery]

/** Gives all that went wrong, in words. */
export async function tryEveryStep(stage: Stage, job: Job, examples: Example[]): Promise<string[]> {
  const problems: string[] = []
  const reached = new Set<string>()
  for (const example of examples) {
    const title = example.calls.map((call) => describe(stage, call)).join(', ')
    const rehearsal = await Rehearsal.begin(stage, job, example)
    problems.push(...rehearsal.problems.map((problem) => `${title}, undisturbed: ${problem}`))
    if (rehearsal.problems.length > 0) continue

    for (const [how, mishap, recovery] of trialsFor(job, rehearsal.undisturbed)) {
      const found = await rehearsal
        .attempt(mishap, recovery, (place) => reached.add(place))
        .catch((error: unknown) => [messageOf(error)])
      problems.push(...found.map((problem) => `${title}, ${how}: ${problem}`))
    }
  }
  return problems.length > 0 ? problems : neverReached(job, reached)
}

/** A failure after one step leaves what a failure before the next does, so each state meets both recoveries. */
function trialsFor(job: Job, undisturbed: Run): Trial[] {
  const steps = job.steps.filter(({ name }) => undisturbed.writes.has(name))
  return [
    ['with every step repeated', repeats, 'none'],
    ['with a crash at every moment', crashes, 'none'],
    ['with every reply lost', lostReplies, job.isAwaited ? 'retry' : 'none'],
    ...steps.flatMap(({ name, undo }) => {
      const writes = undisturbed.writes.get(name)!
      const task = undisturbed.effects().findLast(({ place }) => place === name)
      const midway = task
        ? atStep(name, { at: 'start' }, { failing: task.type }, lostReplies)
        : atStep(name, { at: 'write', writes: writes - 1 }, 'refuse', lostReplies)
      // As in an outage: the node gets its task done, but the step never learns of it.
      const unseen = { at: task ? 'start' : 'end', earlier: task ? 1 : 0 } as const
      const trials: (Trial | false)[] = [
        [`failing before ${name}`, atStep(name, { at: 'start' }, 'fail', repeats), 'delete'],
        writes > 0 && [`with the node failing ${name}`, midway, 'delete'],
        [`failing after ${name}`, atStep(name, { at: 'end' }, 'fail', crashes), 'retry'],
        Boolean(task ?? undo) && [
          `giving up on ${name} and on the undos`,
          atStep(name, unseen, 'fail', failures),
          'repair',
        ],
      ]
      return trials.filter((trial) => trial !== false)
    }),
  ]
}

function neverReached({ kind, steps }: Job, reached: Set<string>): string[] {
  return steps
    .flatMap(({ name, undo }) => (undo ? [name, nameOf({ step: name, undoing: true })] : [name]))
    .filter((place) => !reached.has(place))
    .map(
      (place) =>
        `No example of the job ${kind} reaches ${place}. Add a request that does to ${EXAMPLES_FILE}, or remove a step that none can reach.`,
    )
}

function describe({ scene }: Stage, { endpoint, body }: Example['calls'][number]): string {
  const { state = '' } = (body?.(scene) ?? {}) as { state?: string }
  return `${endpoint.id} ${state}`.trim()
}
