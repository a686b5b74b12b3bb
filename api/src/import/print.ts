import { oneLine, table } from '../commands/remotes/output.ts'
import { counted } from '../http/wording.ts'
import { EVERY_KIND } from './kinds.ts'
import { OUTCOMES, type Report } from './report.ts'

const MOST_LISTED = 50

export function linesOf(report: Report, run: { dryRun: boolean; isCutOver: boolean }): string[] {
  const { records, machines, changes, notes, obstacles } = report
  const rows = EVERY_KIND.map((kind) => [
    kind.replace('_', ' '),
    ...OUTCOMES.map((outcome) => String(records[kind][outcome])),
  ])
  const accepted = run.isCutOver
    ? `${machines.accepted} accepted`
    : `${machines.ready} ready for the cut-over`
  return [
    ...(run.dryRun ? ['This is a dry run. A real one would do the following.', ''] : []),
    ...table([['', ...OUTCOMES], ...rows]),
    '',
    `VMs: ${machines.marked} newly marked, ${accepted}, ${machines.waiting} in need of a review.`,
    ...section(
      'Changes',
      changes.map(({ subject, change }) => `${subject}: ${change}`),
    ),
    ...section(
      'Notes',
      notes.map(({ subject, note }) => `${subject}: ${note}`),
    ),
    ...(obstacles.length > 0 ? ['', 'Obstacles'] : []),
    ...obstacles.flatMap(({ subject, problem, fix }) => [
      `  ${oneLine(`${subject}: ${problem}`)}`,
      `    Fix: ${oneLine(fix)}`,
    ]),
    '',
    ...(obstacles.length > 0
      ? [`Mend ${counted(obstacles.length, 'obstacle')}, and run it again.`]
      : []),
    closingOf(run),
  ]
}

function section(title: string, entries: string[]): string[] {
  if (entries.length === 0) return []
  const more = entries.length - MOST_LISTED
  return [
    '',
    title,
    ...entries.slice(0, MOST_LISTED).map((entry) => `  ${oneLine(entry)}`),
    ...(more > 0 ? [`  And ${more} more, which --json lists.`] : []),
  ]
}

function closingOf({ dryRun, isCutOver }: { dryRun: boolean; isCutOver: boolean }): string {
  if (dryRun) return 'Nothing was changed.'
  return isCutOver
    ? "Berth is in charge. Point billing at it with a new token, and keep Convoy's workers stopped."
    : 'Convoy is still in charge: upgrades made in Berth reach no VM until a run with --cut-over.'
}
