import { LATE, withPatience } from '@berth/deploy'
import { messageOf } from '../errors.ts'

export interface Verdict {
  status: 'ok' | 'warn' | 'fail' | 'skip'
  message: string
  /** Null where there is nothing to do, or the message says it. */
  fix: string | null
}

export interface Finding extends Verdict {
  check: string
}

export const ok = (message: string): Verdict => ({ status: 'ok', message, fix: null })
export const skip = (message: string): Verdict => ({ status: 'skip', message, fix: null })

export function warn(message: string, fix: string | null = null): Verdict {
  return { status: 'warn', message, fix }
}

export function fail(message: string, fix: string | null = null): Verdict {
  return { status: 'fail', message, fix }
}

/** The verdicts that apply or, if none does, that all is well. */
export function orElse(verdicts: (Verdict | false)[], allIsWell: string): Verdict[] {
  const applying = verdicts.filter((verdict) => verdict !== false)
  return applying.length > 0 ? applying : [ok(allIsWell)]
}

type Look = () => Verdict | Verdict[] | Promise<Verdict | Verdict[]>

/** Runs checks side by side. One that throws or hangs fails, and takes no other with it. */
export async function runChecks(
  checks: Record<string, Look>,
  patienceMs: number,
): Promise<Finding[]> {
  const running = Object.entries(checks).map(async ([check, look]) => {
    const outcome = await withPatience(patienceMs, Promise.resolve().then(look)).catch(
      (error: unknown) => fail(messageOf(error)),
    )
    const verdicts = outcome === LATE ? [fail(tooSlow(patienceMs))] : [outcome].flat()
    return verdicts.map((verdict) => ({ check, ...verdict }))
  })
  return (await Promise.all(running)).flat()
}

export function tooSlow(patienceMs: number): string {
  return `There was no answer within ${patienceMs / 1000} s.`
}
