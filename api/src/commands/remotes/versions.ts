/** The commands for a store's versions. */

import * as operations from '@berth/deploy/operations'
import type { Command } from 'commander'
import { counted } from '../../http/wording.ts'
import type { Surroundings } from '../surroundings.ts'
import { each, name, version, wholeNumber } from './arguments.ts'
import { minuteOf, type Report, table } from './output.ts'
import { type Options, report, type Session, storeCommand } from './session.ts'

interface PruneOptions extends Options {
  keepDays: number
  dryRun?: true
}

export function addVersionCommands(group: Command, surroundings: Surroundings): void {
  storeCommand(group, 'publish', 'add a built remote to the store, as a version that never changes')
    .argument('[folder]', "the remote's folder, or its dist", '.')
    .option('--as <version>', "the version (default: its package.json's)", version)
    .action((folder: string, options: Options & { as?: string }) =>
      report(surroundings, options, (session) => publish(session, folder, options.as ?? null)),
    )

  storeCommand(group, 'versions', 'list what is published, newest first')
    .argument('[remote...]', 'only these', each(name))
    .action((remotes: string[], options: Options) =>
      report(surroundings, options, (session) => versions(session, remotes)),
    )

  storeCommand(group, 'prune', 'remove the versions that no environment pins, or recently did')
    .argument('[remote...]', 'only versions of these', each(name))
    .option(
      '--keep-days <days>',
      'spare what was published or pinned this recently',
      wholeNumber,
      30,
    )
    .option('--dry-run', 'say what would go, but remove nothing')
    .action((remotes: string[], options: PruneOptions) =>
      report(surroundings, options, (session) => prune(session, remotes, options)),
    )
}

async function publish(session: Session, folder: string, as: string | null): Promise<Report> {
  await session.prepareToWrite()
  const { result, ...published } = await operations.publish(session.store, folder, as)
  const [remote, store] = [`${published.name} ${published.version}`, session.store.bucket.address]
  const said = {
    added: `Published ${remote} to ${store}.`,
    mended: `Mended the damaged files of ${remote} in ${store}.`,
    unchanged: `${remote} is in ${store} already, with the same content.`,
  }
  return { lines: [said[result]], json: { ...published, result } }
}

async function versions({ store }: Session, asked: string[]): Promise<Report> {
  const all = await store.versions()
  const names = operations.chooseRemotes(
    asked,
    all.map((each) => each.name),
  )
  const listed = names.flatMap((remote) => all.filter((each) => each.name === remote))
  const rows = listed.map((each) => [
    each.name,
    each.version,
    minuteOf(each.publishedAt),
    each.hash.slice(0, 12),
  ])
  return {
    lines: rows.length > 0 ? table(rows) : [`Nothing is published in ${store.bucket.address}.`],
    json: {
      versions: listed.map(({ publishedAt, ...rest }) => ({ ...rest, published_at: publishedAt })),
    },
  }
}

async function prune(session: Session, remotes: string[], options: PruneOptions): Promise<Report> {
  const { keepDays, dryRun = false } = options
  const { removed, spared } = await operations.prune(session, { remotes, keepDays, dryRun })
  const rows = [
    ...removed.map((each) => [each.name, each.version, dryRun ? 'would be removed' : 'removed']),
    ...spared.map((each) => [each.name, each.version, `kept: ${each.reason}`]),
  ]
  const total = `${dryRun ? 'Would remove' : 'Removed'} ${counted(removed.length, 'version')}, and ${dryRun ? 'keep' : 'kept'} ${spared.length}.`
  return { lines: [...table(rows), total], json: { removed, spared, dry_run: dryRun } }
}
