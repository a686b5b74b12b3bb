import { type Config, readConfig } from '../config.ts'
import { messageOf } from '../errors.ts'
import { fail, orElse, type Verdict } from './finding.ts'

const VARIABLE = /\b(?:BERTH|AWS)_[A-Z\d_]+/g

export interface Settings {
  /** As it would be without the wrong variables. */
  config: Config
  wrong: ReadonlySet<string>
  verdicts: Verdict[]
}

/** A start stops at the first stage with an error. This leaves out what is wrong, and reads on. */
export function readSettings(given: NodeJS.ProcessEnv): Settings {
  const env = { ...given }
  const wrong = new Set<string>()
  const problems: string[] = []
  for (;;) {
    try {
      const config = readConfig(env)
      const verdicts = problems.map((problem) => fail(problem))
      return { config, wrong, verdicts: orElse(verdicts, 'All are valid.') }
    } catch (error) {
      const lines = messageOf(error).split('\n')
      const culprits = lines.flatMap((line) => culpritOf(line, env) ?? [])
      if (culprits.length === 0) throw error
      // A variable that was left out is not reported again as missing.
      problems.push(...lines.filter((line) => !wrong.has(line.split(':')[0] ?? '')))
      for (const name of culprits) {
        wrong.add(name)
        delete env[name]
      }
    }
  }
}

/** The first variable that the line names and that is set. Only a bucket's errors may name none. */
function culpritOf(line: string, env: NodeJS.ProcessEnv): string | undefined {
  return [...(line.match(VARIABLE) ?? []), 'BERTH_STORE'].find((name) => env[name]?.trim())
}
