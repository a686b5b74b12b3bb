import type { Bench } from './bench.ts'
import { type Check, NotRun, Unsupported } from './check.ts'

export type Outcome =
  | { result: 'works' }
  | { result: 'fails'; error: unknown }
  | { result: 'not_supported'; error: Unsupported }
  | { result: 'not_run'; error: NotRun }

/** A check that fails takes the scratch VM with it, so that the next does not inherit its state. */
export async function runCheck(bench: Bench, check: Check): Promise<Outcome> {
  const outcome = await check(bench).then((): Outcome => ({ result: 'works' }), outcomeOf)
  await bench.tidy()
  if (outcome.result === 'fails') await bench.discard()
  return outcome
}

function outcomeOf(error: unknown): Outcome {
  if (error instanceof Unsupported) return { result: 'not_supported', error }
  if (error instanceof NotRun) return { result: 'not_run', error }
  return { result: 'fails', error }
}
