/** The commands that change an environment. */

import { hostname } from 'node:os'
import { parse } from 'node:path'
import { Refusal, typedName } from '@berth/deploy'
import * as operations from '@berth/deploy/operations'
import type { Command } from 'commander'
import * as v from 'valibot'
import type { Surroundings } from '../surroundings.ts'
import { each, line, name, oneOf, wantedPin, wholeNumber } from './arguments.ts'
import { describePinChange, describePreviews, oneLine } from './output.ts'
import {
  berthOption,
  envOption,
  type Options,
  report,
  type Session,
  storeCommand,
} from './session.ts'

const LONGEST_AUTHOR = 200
const LONGEST_REASON = 1000

interface ChangeOptions extends Options {
  why?: string
  by?: string
  expect?: number
  dryRun?: true
}

type Operation = (
  session: Session,
  request: operations.ChangeRequest,
) => Promise<operations.Outcome>

export function addChangingCommands(group: Command, surroundings: Surroundings): void {
  const command = (usage: string, description: string): Command =>
    storeCommand(group, usage, description)
      .option('--why <text>', 'the reason, for the history', line(LONGEST_REASON))
      .option(
        '--by <name>',
        "who, for the history (default: the pipeline's or system's user)",
        line(LONGEST_AUTHOR),
      )
      .option(
        '--expect <revision>',
        'refuse unless the environment is at this revision',
        wholeNumber,
      )
      .option('--dry-run', 'run the checks and say what would change, but write nothing')
      .addOption(berthOption())
  const run = (options: ChangeOptions, operation: Operation): Promise<void> =>
    runChange(surroundings, options, operation)

  command('create', 'add an environment, in which every remote is bundled')
    .argument('<environment>', 'its name', name)
    .option('--previews', 'let admins preview versions that are not pinned')
    .action((env: string, options: ChangeOptions & { previews?: true }) =>
      run({ ...options, env }, (session, request) =>
        operations.create(session, request, options.previews ?? false),
      ),
    )

  command('pin', 'check versions, and pin them together')
    .argument('[remote@version...]', 'a published version, "latest" or "bundled"', each(wantedPin))
    .option('--all <latest|bundled>', 'for every remote that has one', oneOf('latest', 'bundled'))
    .addOption(envOption())
    .action(
      (wanted: operations.WantedPin[], options: ChangeOptions & { all?: 'latest' | 'bundled' }) =>
        run(options, (session, request) => {
          if (wanted.length > 0 === Boolean(options.all)) {
            throw new Refusal('Give either pins, such as ipam@1.4.0, or --all.')
          }
          return options.all
            ? operations.pinAll(session, request, options.all)
            : operations.pin(session, request, wanted)
        }),
    )

  command('unpin', 'let a bundled remote follow Berth again, or take another out of the panel')
    .argument('<remote...>', 'their names', each(name))
    .addOption(envOption())
    .action((remotes: string[], options: ChangeOptions) =>
      run(options, (session, request) => operations.unpin(session, request, remotes)),
    )

  command('promote', "copy one environment's pins to another")
    .argument('<from>', 'such as staging', name)
    .argument('<to>', 'such as production', name)
    .argument('[remote...]', 'only these', each(name))
    .action((from: string, env: string, remotes: string[], options: ChangeOptions) =>
      run({ ...options, env }, (session, request) =>
        operations.promote(session, request, from, remotes),
      ),
    )

  command('rollback', 'undo the latest change; repeat it to go further back')
    .argument('[remote...]', 'give just these their previous version', each(name))
    .option('--to <revision>', 'restore the pins of this revision', wholeNumber)
    .addOption(envOption())
    .action((remotes: string[], options: ChangeOptions & { to?: number }) =>
      run(options, (session, request) =>
        operations.rollback(session, request, remotes, options.to ?? null),
      ),
    )

  command('apply', 'make an environment what a file says, and add it if it is new')
    .argument('<file>', 'such as environments/production.json')
    .option('-e, --env <name>', "the environment (default: the file's name)", name)
    .action((file: string, options: ChangeOptions) =>
      run({ ...options, env: options.env ?? environmentOf(file) }, (session, request) =>
        operations.apply(session, request, file),
      ),
    )

  command('previews', 'allow or forbid admins to preview versions that are not pinned')
    .argument('<on|off>', 'off in a new environment', oneOf('on', 'off'))
    .addOption(envOption())
    .action((state: string, options: ChangeOptions) =>
      run(options, (session, request) =>
        operations.allowPreviews(session, request, state === 'on'),
      ),
    )
}

function runChange(
  surroundings: Surroundings,
  options: ChangeOptions,
  operation: Operation,
): Promise<void> {
  return report(surroundings, options, async (session) => {
    const dryRun = options.dryRun ?? false
    const bundled = await operations.bundledNames(session)
    const environment = await session.requireEnvironment()
    if (!dryRun) await session.prepareToWrite()
    const outcome = await operation(session, {
      environment,
      by: options.by || authorIn(surroundings.env),
      why: options.why || null,
      expect: options.expect ?? null,
      dryRun,
    })
    const changes = [
      ...outcome.remotes.map((change) => describePinChange(change, bundled)),
      ...describePreviews(outcome.previews),
    ]
    return {
      json: { ...outcome, dry_run: dryRun },
      lines: [
        headline(outcome, dryRun),
        ...changes.map((change) => `  ${change}`),
        ...warningLines(outcome),
      ],
    }
  })
}

function headline({ environment, revision, changed }: operations.Outcome, dryRun: boolean): string {
  if (!changed) return `Nothing to change: ${environment} stays at revision ${revision}.`
  if (dryRun) return `The checks pass. Without --dry-run, ${environment} would change.`
  return `${environment} is now at revision ${revision}.`
}

function warningLines({ warnings }: operations.Outcome): string[] {
  const lines = warnings.map(({ message }) => `Warning: ${oneLine(message)}`)
  if (!warnings.some(({ check }) => check === 'published')) return lines
  return [
    ...lines,
    'Until that is mended, a panel without a copy of it does not follow this change.',
  ]
}

/** Never BERTH_ENVIRONMENT, or staging.json applied on a production machine would land there. */
function environmentOf(file: string): string {
  const named = v.safeParse(typedName, parse(file).name)
  if (named.success) return named.output
  throw new Refusal(`The name of ${file} is not an environment's. Name one with --env.`)
}

function authorIn(variables: NodeJS.ProcessEnv): string {
  const { GITHUB_ACTOR, GITLAB_USER_LOGIN, SUDO_USER, USER, USERNAME } = variables
  const local = `${SUDO_USER || USER || USERNAME || `user ${process.getuid?.()}`}@${hostname()}`
  return oneLine(GITHUB_ACTOR || GITLAB_USER_LOGIN || local).slice(0, LONGEST_AUTHOR)
}
