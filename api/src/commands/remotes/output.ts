import type { Pin, PinChange } from '@berth/deploy'

/** What a command has to say, for people and for pipelines. */
export interface Report {
  lines: readonly string[]
  json: object
  /** Makes the command exit with 1 after it has printed. */
  failed?: boolean
}

/** Text from a store or a commit message must not move the cursor, or start a line of its own. */
export function oneLine(text: string): string {
  return text.replace(/[\s\p{Cc}\u202a-\u202e\u2066-\u2069]+/gu, ' ').trim()
}

export function printable(text: string): string {
  return text.replace(/(?!\n)[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, '\ufffd')
}

export function table(rows: readonly (readonly string[])[], indent = ''): string[] {
  const cells = rows.map((row) => row.map(oneLine))
  const width = (column: number): number =>
    Math.max(...cells.map((row) => row[column]?.length ?? 0))
  const widths = (cells[0] ?? []).map((_, column) => width(column))
  return cells.map((row) =>
    `${indent}${row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join('  ')}`.trimEnd(),
  )
}

export function describePinChange(
  { name, from, to }: PinChange,
  bundled: readonly string[],
): string {
  const label = (pin: Pin | null): string =>
    pin?.version ?? (bundled.includes(name) ? 'bundled' : 'none')
  return `${name}: ${label(from)} → ${label(to)}`
}

export function describePreviews(allowed: boolean | null): string[] {
  return allowed === null ? [] : [`previews: ${allowed ? 'on' : 'off'}`]
}

export function minuteOf(time: string | Date): string {
  return `${new Date(time).toISOString().slice(0, 16).replace('T', ' ')} UTC`
}
