import type { Result } from './scenario.ts'

/** A table of aligned columns, with figures to the right. */
export function tableOf(results: Result[]): string {
  const rows = results.map(({ what, figures, outcome, target }) => [
    what,
    figures,
    outcome,
    target ? `${target.isMet ? 'met   ' : 'MISSED'} ${target.text}` : '',
  ])
  const widthOf = (column: number): number =>
    Math.max(...rows.map((row) => row[column]?.length ?? 0))
  const aligned = (cell: string, column: number): string =>
    column === 1 || column === 2 ? cell.padStart(widthOf(column)) : cell.padEnd(widthOf(column))
  return rows.map((row) => `  ${row.map(aligned).join('   ')}`.trimEnd()).join('\n')
}
