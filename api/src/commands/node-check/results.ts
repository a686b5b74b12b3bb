import type { Bench } from '../../drivers/conformance/bench.ts'
import { type Area, type Check, Lacking } from '../../drivers/conformance/check.ts'
import { type Outcome, runCheck } from '../../drivers/conformance/run.ts'
import { messageOf } from '../../errors.ts'

export interface Result {
  area: string
  check: string
  result: Outcome['result']
  reason: string | null
  seconds: number
}

export interface Progress {
  begins(area: string, check: string): void
  ended(result: Result): void
  lostNode(): void
}

const HOW_TO_GIVE: Partial<Record<Lacking['ability'], string>> = {
  download: 'Give one with --iso-url.',
  secondNode: 'Name one with --move-to.',
}

/** Once it is interrupted or the node is lost, the remaining checks are listed as not run. */
export async function runAreas(
  bench: Bench,
  areas: readonly Area[],
  progress: Progress,
): Promise<Result[]> {
  const results: Result[] = []
  let isLost = false

  async function verdictOn(check: Check): Promise<Pick<Result, 'result' | 'reason'>> {
    if (isLost) return { result: 'not_run', reason: 'The node no longer answers.' }
    const outcome = bench.signal.aborted ? null : await runCheck(bench, check)
    if (outcome?.result === 'works') return { result: 'works', reason: null }
    if (!outcome || bench.signal.aborted) return { result: 'not_run', reason: 'Interrupted.' }
    if (outcome.result === 'fails') isLost = !(await answers(bench))
    return { result: outcome.result, reason: reasonOf(outcome.error) }
  }

  for (const { name: area, checks } of areas) {
    for (const [title, check] of Object.entries(checks)) {
      const isLive = !isLost && !bench.signal.aborted
      const startedAt = Date.now()
      if (isLive) progress.begins(area, title)
      const verdict = await verdictOn(check)
      const seconds = Math.round((Date.now() - startedAt) / 100) / 10
      const result = { area, check: title, ...verdict, seconds }
      results.push(result)
      if (isLive) progress.ended(result)
      if (isLive && isLost) progress.lostNode()
    }
  }
  return results
}

function answers({ driver }: Bench): Promise<boolean> {
  return driver.identify().then(
    () => true,
    () => false,
  )
}

function reasonOf(error: unknown): string {
  const hint = error instanceof Lacking ? HOW_TO_GIVE[error.ability] : undefined
  return hint ? `${messageOf(error)} ${hint}` : messageOf(error)
}
