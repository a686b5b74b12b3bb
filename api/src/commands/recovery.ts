import type { Difference, DifferingSetting, RecoveryReport } from '@berth/contracts'
import { readConfig } from '../config.ts'
import { openExistingDatabase } from '../database/open-existing.ts'
import type { Reader } from '../features/drift/search.ts'
import { NodeDrivers } from '../features/nodes/node-drivers.ts'
import { acceptReport, readReport } from '../features/recovery/report.ts'
import { Refusal } from '../http/refusals.ts'
import { inBinaryUnits } from '../http/wording.ts'
import { openInstallation } from '../installation/installation.ts'
import { createLogger } from '../log.ts'
import { StartupError } from '../startup-error.ts'
import { DEFAULT_TIMING } from '../timing.ts'
import { printable } from './remotes/output.ts'
import type { Surroundings } from './surroundings.ts'

export interface RecoveryOptions {
  accept?: string
  json?: boolean
}

const CANNOT_KNOW = [
  'No node can tell what else changed after the backup:',
  '  API tokens, passwords, second factors and admin rights are as they were then.',
  '  Newer users, orders, limits and nodes are missing. Compare with your billing system.',
]

/** `berth recovery`: the report of a restore, and its acceptance. */
export async function recovery(
  { env, stdout }: Pick<Surroundings, 'env' | 'stdout'>,
  options: RecoveryOptions,
): Promise<void> {
  const config = readConfig(env)
  const db = await openExistingDatabase(config, createLogger(config.logLevel))
  try {
    const installation = await openInstallation(db, config)
    const drivers = new NodeDrivers(db, installation.vault, {
      deadlineMs: DEFAULT_TIMING.nodeRequest,
      libvirtShell: config.libvirtShell,
    })
    const text = await run({ db, installation, drivers }, options).finally(() => drivers.close())
    stdout.write(`${text}\n`)
  } catch (error) {
    throw error instanceof Refusal ? new StartupError(error.message) : error
  } finally {
    await db.close()
  }
}

async function run(reader: Reader, { accept, json }: RecoveryOptions): Promise<string> {
  const report =
    accept === undefined
      ? await readReport(reader)
      : await acceptReport(reader, null, accept.trim().toLowerCase())
  if (json) return JSON.stringify(report, null, 2)
  if (!report) return 'The panel is not paused.'
  const lines = accept === undefined ? linesOf(report) : acceptanceOf(report)
  return lines.map(printable).join('\n')
}

function linesOf({ dropped_operations: dropped, ...report }: RecoveryReport): string[] {
  return [
    `${report.is_whole_panel ? 'The panel is' : 'These nodes are still'} paused. The backup is from ${report.backup_taken_at}.`,
    ...report.nodes.flatMap((node) => ['', ...linesOfNode(node)]),
    ...(dropped.length > 0 ? ['', 'Unfinished in the backup, and never run:'] : []),
    ...dropped.map(({ id, kind, server }) => `  ${kind} of ${server.name} (operation ${id})`),
    '',
    ...CANNOT_KNOW,
    '',
    `To accept this report: berth recovery --accept ${report.digest}`,
  ]
}

function linesOfNode({
  name,
  simulated,
  problem,
  findings,
}: RecoveryReport['nodes'][number]): string[] {
  const node = simulated ? `${name} (simulated)` : name
  if (problem !== null) return [`${node} does not answer, and stays paused: ${problem}`]
  if (findings.length === 0) return [`${node} matches the backup.`]
  return [
    `${node} differs:`,
    ...findings.flatMap(({ server, vmid, differences, effects }) => [
      server ? `  ${server.name} (VM ${vmid})` : `  VM ${vmid}, which is no server's`,
      ...differences.flatMap(wordsFor).map((words) => `    Found: ${words}`),
      ...effects.map((effect) => `    Accepting will: ${effect}`),
    ]),
  ]
}

function wordsFor({ kind, settings, moved_to }: Difference): string[] {
  if (settings.length === 0) return [moved_to ? `moved to ${moved_to.name}` : kind]
  return settings.map(({ name, found, wanted }) => {
    const shown = (value: DifferingSetting['found']): string =>
      typeof value === 'number' && (name === 'memory' || name === 'disk')
        ? inBinaryUnits(value, 'floor')
        : String(value ?? 'none')
    const setting = name.replaceAll('_', ' ')
    return found === wanted ? setting : `${setting} ${shown(found)}, not ${shown(wanted)}`
  })
}

function acceptanceOf({ nodes }: RecoveryReport): string[] {
  const silent = nodes.filter(({ problem }) => problem !== null)
  return [
    'Accepted. The panel works again.',
    ...silent.map(({ name }) => `${name} stays paused. Run "berth recovery" once it answers.`),
  ]
}
