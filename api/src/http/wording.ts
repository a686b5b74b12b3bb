/** Numbers, sizes and lists, as messages spell them. Translations read these forms back. */

const UNITS = ['B', 'KiB', 'MiB', 'GiB', 'TiB', 'PiB']

/** "65,536". */
export function withCommas(count: number | bigint): string {
  return count.toLocaleString('en-US')
}

export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${withCommas(count)} ${count === 1 ? noun : plural}`
}

/** Names what is in the way: "web-1, web-2, web-3 and 4 more". */
export function listed(rows: readonly { name: string }[]): string {
  const names = rows.slice(0, 3).map((row) => row.name)
  if (rows.length > names.length) names.push(`${rows.length - names.length} more`)
  return inWords(names)
}

/** "a, b and c". */
export function inWords(items: readonly string[]): string {
  return new Intl.ListFormat('en-GB').format(items)
}

/** In a refusal, round away from what was asked, so that the size named would be accepted. */
export function inBinaryUnits(bytes: number, rounding: 'floor' | 'ceil'): string {
  const power = bytes < 1 ? 0 : Math.floor(Math.log2(bytes) / 10)
  return `${Math[rounding]((bytes / 1024 ** power) * 100) / 100} ${UNITS[power]}`
}
