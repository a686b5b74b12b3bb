import { readFileSync, writeFileSync } from 'node:fs'
import semver from 'semver'
import { breaksBetween } from './breaks.ts'
import { parseRecord, printRecord } from './record.ts'
import { fingerprint, type Section, type Surface } from './shape.ts'

const UPDATE = '`npm run surface -- --update`'
/** One change to a type that many share would otherwise fill the screen. */
const MOST_LINES = 25

export interface Verdict {
  ok: boolean
  message: string
}

/** Holds `current` to the record in `file`. With `update`, records what it adds, if it breaks nothing. */
export function check(file: string, current: Surface, { update }: { update: boolean }): Verdict {
  const released = readRecord(file)
  const broken = breaksBetween(released, current)
  if (broken.length > 0) {
    const advice =
      'Keep the old form working, and add the new one beside it. A break cannot be recorded.'
    return {
      ok: false,
      message: report('These changes would break released remotes:', broken, advice),
    }
  }

  const sections = [...current].map(([title, now]) => {
    const before = released.get(title)
    return {
      title,
      before,
      now,
      changes: changesOf(before, now).map((change) => `${title}: ${change}`),
    }
  })
  const changes = sections.flatMap((section) => section.changes)
  if (changes.length === 0) return { ok: true, message: 'The public surfaces are as recorded.' }

  const bumps = new Set(
    sections.flatMap(({ title, before, now }) => bumpFor(title, before, now) ?? []),
  )
  if (update && bumps.size === 0) {
    writeFileSync(file, printRecord(current))
    return { ok: true, message: report('Recorded:', changes, `Commit ${file}.`) }
  }
  const advice = [...bumps, `${bumps.size > 0 ? 'Then run' : 'Run'} ${UPDATE}, and commit ${file}.`]
  return {
    ok: false,
    message: report(
      'These changes break nothing, but are not recorded:',
      changes,
      advice.join('\n'),
    ),
  }
}

function readRecord(file: string): Surface {
  try {
    return parseRecord(readFileSync(file, 'utf8'))
  } catch (error) {
    throw new Error(
      `Cannot read ${file}: ${(error as Error).message}\nRestore it from git, then run ${UPDATE}.`,
      { cause: error },
    )
  }
}

function changesOf(before: Section | undefined, now: Section): string[] {
  const isNewVersion = before !== undefined && before.version !== now.version
  return [
    ...(isNewVersion ? [`its version is now ${now.version}.`] : []),
    ...additionsOf(before, now),
  ]
}

function additionsOf(before: Section | undefined, now: Section): string[] {
  return [...now.entries].flatMap(([name, shape]) => {
    const old = before?.entries.get(name)
    if (!old) return [`${name} is new.`]
    return fingerprint(old) === fingerprint(shape) ? [] : [`${name} has grown.`]
  })
}

/** A remote asks for what the host added by its minor version, so an addition needs a new one. */
function bumpFor(title: string, before: Section | undefined, now: Section): string | undefined {
  if (!before?.version || !now.version || additionsOf(before, now).length === 0) return undefined
  if (semver.minor(now.version) > semver.minor(before.version)) return undefined
  const folder = /^@berth\/(\w+)/.exec(title)?.[1]
  return `Set "version" in shared/${folder}/package.json to ${semver.inc(before.version, 'minor')}, so that a remote can ask for a host that has this.`
}

function report(heading: string, lines: readonly string[], advice: string): string {
  const more = lines.length > MOST_LINES ? [`and ${lines.length - MOST_LINES} more.`] : []
  const listed = [...lines.slice(0, MOST_LINES), ...more].map((line) => `  ${line}`)
  return [heading, ...listed, advice].join('\n')
}
