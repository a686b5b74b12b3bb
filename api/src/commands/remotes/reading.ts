/** The commands that only look at environments. */

import { type Change, changesIn, Refusal } from '@berth/deploy'
import * as operations from '@berth/deploy/operations'
import type { Command } from 'commander'
import { counted } from '../../http/wording.ts'
import type { Surroundings } from '../surroundings.ts'
import { each, name, side, wholeNumber } from './arguments.ts'
import {
  describePinChange,
  describePreviews,
  minuteOf,
  oneLine,
  type Report,
  table,
} from './output.ts'
import {
  berthOption,
  envOption,
  type Options,
  report,
  type Session,
  storeCommand,
} from './session.ts'

export function addReadingCommands(group: Command, surroundings: Surroundings): void {
  const command = (usage: string, description: string): Command =>
    storeCommand(group, usage, description).addOption(berthOption())

  command('status', 'show what an environment runs; without one, what each does')
    .argument('[remote...]', 'only these', each(name))
    .addOption(envOption())
    .action((remotes: string[], options: Options) =>
      report(surroundings, options, (session) => status(session, remotes, false)),
    )

  command('verify', 'check the pins and every file; run it with a new Berth before you upgrade')
    .argument('[remote...]', 'only these', each(name))
    .addOption(envOption())
    .action((remotes: string[], options: Options) =>
      report(surroundings, options, (session) => status(session, remotes, true)),
    )

  command('history', 'show who changed an environment, when and why')
    .argument('[remote...]', 'only changes to these', each(name))
    .option('--limit <count>', 'how many changes', wholeNumber, 20)
    .addOption(envOption())
    .action((remotes: string[], options: Options & { limit: number }) =>
      report(surroundings, options, (session) => history(session, remotes, options.limit)),
    )

  command('diff', 'compare two sets of pins, with the pages and endpoints that differ')
    .argument('<from>', 'production, production@12 for a revision, or a file for apply', side)
    .argument('<to>', 'likewise', side)
    .argument('[remote...]', 'only these', each(name))
    .action((from: operations.Side, to: operations.Side, remotes: string[], options: Options) =>
      report(surroundings, options, (session) => diff(session, [from, to], remotes)),
    )

  command('export', 'print an environment as a file for apply')
    .addOption(envOption())
    .action((options: Options) => report(surroundings, options, exported))
}

async function status(session: Session, remotes: string[], verifies: boolean): Promise<Report> {
  const { environment, store } = session
  const statuses = await operations.status(session, { environment, remotes, readsFiles: verifies })
  const none = `${store.bucket.address} has no environment. Add one with \`berth remotes create <name>\`.`
  // A mistyped store must not pass for one in which nothing would break.
  if (statuses.length === 0 && verifies) throw new Refusal(none)

  const { version } = await session.berth()
  const all = statuses.flatMap((each) => each.remotes)
  const pins = counted(all.filter(({ source }) => source === 'pinned').length, 'pin')
  const failing = all.filter(({ problems }) => problems.length > 0).length
  const verdict =
    failing > 0
      ? `${counted(failing, 'remote')} would not load with Berth ${version}.`
      : `Checked ${pins} against Berth ${version}: nothing breaks.`
  const lines = statuses.flatMap((each) => [...statusLines(each), ''])
  return {
    lines: statuses.length === 0 ? [none] : verifies ? [...lines, verdict] : lines.slice(0, -1),
    json: {
      ok: failing === 0,
      berth: version,
      environments: statuses.map(({ environment: { name, revision, previews }, remotes }) => ({
        name,
        revision,
        previews,
        remotes,
      })),
    },
    failed: verifies && failing > 0,
  }
}

function statusLines({ environment, remotes }: operations.Status): string[] {
  const previews = environment.previews ? ', previews on' : ''
  const rows = remotes.map(({ name, source, version, latest, problems }) => [
    name,
    version,
    source,
    problems.length > 0 ? 'FAILS' : 'ok',
    latest === null || latest === version ? '' : `latest is ${latest}`,
  ])
  return [
    `${environment.name} (revision ${environment.revision}${previews})`,
    ...table(rows, '  '),
    ...remotes.flatMap(({ problems }) => problems.map(({ message }) => `  - ${oneLine(message)}`)),
  ]
}

async function history(session: Session, asked: string[], limit: number): Promise<Report> {
  const environment = await session.environments.get(await session.requireEnvironment())
  const all = changesIn({ history: await session.environments.wholeHistory(environment) })
  const bundled = await operations.bundledNames(session)
  const changed = all.flatMap(({ remotes }) => remotes.map((remote) => remote.name))
  const names = operations.chooseRemotes(asked, [...bundled, ...changed])
  const matching = all.filter(
    ({ remotes }) => asked.length === 0 || remotes.some((remote) => names.includes(remote.name)),
  )
  const changes = matching.slice(0, limit)
  const lines = changes.flatMap((change) => changeLines(change, bundled))
  const more = matching.length - changes.length
  if (more > 0) lines.push(`Raise --limit to see ${counted(more, 'earlier change')}.`)
  return {
    lines: lines.length > 0 ? lines : ['No changes.'],
    json: { environment: environment.name, changes },
  }
}

function changeLines(change: Change, bundled: readonly string[]): string[] {
  const { revision, at, action, by, why, remotes, previews } = change
  const what = at ? `${minuteOf(at)}  ${action} by ${oneLine(by ?? '')}` : 'an edit of the file'
  const details = [
    ...remotes.map((remote) => describePinChange(remote, bundled)),
    ...describePreviews(previews),
    ...(why ? [`“${oneLine(why)}”`] : []),
  ]
  return [`${String(revision).padEnd(4)} ${what}`, ...details.map((detail) => `     ${detail}`)]
}

async function diff(
  session: Session,
  sides: readonly [operations.Side, operations.Side],
  asked: string[],
): Promise<Report> {
  const difference = await operations.diff(session, sides, asked)
  const bundled = await operations.bundledNames(session)
  const lines = difference.remotes.flatMap((remote) => [
    describePinChange(remote, bundled),
    ...Object.entries({ page: remote.pages, endpoint: remote.endpoints }).flatMap(
      ([kind, delta]) => [
        ...(delta?.added ?? []).map((item) => `  + ${kind} ${oneLine(item)}`),
        ...(delta?.removed ?? []).map((item) => `  - ${kind} ${oneLine(item)}`),
      ],
    ),
  ])
  lines.push(...describePreviews(difference.previews))
  const same = lines.length === 0
  return { lines: same ? ['No difference.'] : lines, json: { same, ...difference } }
}

async function exported(session: Session): Promise<Report> {
  const { remotes, previews } = await session.environments.get(await session.requireEnvironment())
  const bundled = (await operations.bundledNames(session)).map(
    (remote) => [remote, 'bundled'] as const,
  )
  const file = { remotes: { ...Object.fromEntries(bundled), ...remotes }, previews }
  return { lines: [JSON.stringify(file, null, 2)], json: file }
}
