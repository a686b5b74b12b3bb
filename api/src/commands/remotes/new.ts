/** The commands for a remote that lives outside this repository. */

import { resolve } from 'node:path'
import { type RangeChange, scaffold, vendorInto } from '@berth/deploy/projects'
import type { Command } from 'commander'
import { packageRoot } from '../../web/package-root.ts'
import type { Surroundings } from '../surroundings.ts'
import { type Report, table } from './output.ts'
import { type Options, report } from './session.ts'

interface NewOptions extends Options {
  dir?: string
  from?: string
}

export function addProjectCommands(group: Command, surroundings: Surroundings): void {
  group
    .command('new')
    .description('start a remote in a project of its own, which needs only npm')
    .argument('<name>', 'such as load-balancers')
    .option('--dir <folder>', 'a new or empty folder (default: the name)')
    .option('--from <folder>', 'copy this remote of a checkout, instead of a sample page')
    .option('--json', 'print the result as JSON')
    .action((name: string, options: NewOptions) =>
      report(surroundings, options, () => create(name, options)),
    )

  group
    .command('dev')
    .description('run remotes with hot reload, inside a demo panel')
    .argument('[folders...]', "the remotes' folders", ['.'])
    .action(async (folders: string[]) => (await import('./dev.ts')).develop(folders))

  group
    .command('vendor')
    .description("move a project to this Berth's packages")
    .argument('[folder]', 'the project', '.')
    .option('--json', 'print the result as JSON')
    .action((folder: string, options: Options) =>
      report(surroundings, options, () => vendor(folder)),
    )
}

async function create(typed: string, { dir, from }: NewOptions): Promise<Report> {
  const { name, folder } = await scaffold({ name: typed, folder: dir, from, berth: packageRoot })
  const steps = [
    ['npm install', ''],
    ['npm run dev', 'a demo panel with this remote in it'],
    ['npm run release', 'build and publish'],
  ]
  return {
    lines: [`Created ${name} in ${folder}. There, run:`, ...table(steps, '  ')],
    json: { name, folder },
  }
}

async function vendor(folder: string): Promise<Report> {
  const changes = await vendorInto(resolve(folder), packageRoot)
  const rowOf = ({ name, from, to }: RangeChange): string[] => [name, `${from ?? 'none'} → ${to}`]
  const lines =
    changes.length === 0
      ? ["The project has this Berth's packages already."]
      : [...table(changes.map(rowOf)), 'Now run "npm install".']
  return { lines, json: { changes } }
}
