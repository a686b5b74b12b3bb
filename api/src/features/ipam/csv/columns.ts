/** Finds the table in a sheet, and what each of its columns holds. */

import { BadCell, looksLikeAddress, looksLikeMac, readPrefix, valueIn } from './cells.ts'
import type { SheetRow } from './sheet.ts'

const COLUMNS = ['address', 'cidr', 'gateway', 'mac_address', 'note'] as const
export type Column = (typeof COLUMNS)[number]
export type Positions = Partial<Record<Column, number>>

export interface Layout {
  positions: Positions
  rows: SheetRow[]
  ignoredRows: number[]
  ignoredColumns: string[]
}

/** Matched against a heading's letters and digits, in lower case and without accents. */
const HEADINGS: Record<Column, RegExp> = {
  address: /^(ip(v[46])?s?|(ip(v[46])?)?(addr|add?ress(es?|en)?)(ip)?)(cidr|prefix)?$/,
  cidr: /^(cidr|(prefix|prafix|praefix)e?(len|length|lange|laenge)?|(sub)?(net|netz|network)?(maske?)?|bits)$/,
  gateway: /^((default|standard|ipv[46])?(gateway|gw)(ip|address|adresse)?|router|passerelle)$/,
  mac_address: /^((virtual|v)?mac|hw|hardware)(addr|add?resse?)?$/,
  note: /^((reserved|reservation)?notes?|comments?|remarks?|description|notiz(en)?|kommentar|bemerkung(en)?|beschreibung)$/,
}

const SAMPLE_ROWS = 50

export function columnNamed(heading: string): Column | undefined {
  const word = valueIn(heading)
    .toLowerCase()
    .normalize('NFD')
    .replace(/\(.*\)|[^a-z\d]/g, '')
  return word === '' ? undefined : COLUMNS.find((column) => HEADINGS[column].test(word))
}

/** Null if nothing in the sheet could be a table of addresses. */
export function layoutOf(sheet: SheetRow[]): Layout | null {
  const top = sheet.slice(0, SAMPLE_ROWS)
  const header = headerIn(top)
  const start = header ? sheet.indexOf(header) + 1 : top.findIndex(isData)
  if (start < 0) return null
  // Sheets that were joined repeat their header.
  const headerText = header?.cells.join()
  const rows = sheet.slice(start).filter(({ cells }) => cells.join() !== headerText)
  const sample = rows.slice(0, SAMPLE_ROWS)
  const positions = header ? byHeading(header, sample) : byContent(sample)
  if (positions.address === undefined) return null

  const unread = new Set<number>()
  for (const { cells } of rows) {
    for (const [index, cell] of cells.entries()) if (cell !== '') unread.add(index)
  }
  for (const index of Object.values(positions)) unread.delete(index)
  return {
    positions,
    rows,
    ignoredRows: sheet.slice(0, header ? start - 1 : start).map(({ number }) => number),
    ignoredColumns: [...unread]
      .toSorted((a, b) => a - b)
      .map((index) => valueIn(header?.cells[index] ?? '') || letterOf(index)),
  }
}

/**
 * The row with the most known headings above the data. Rows such as “Gateway, 192.0.2.1” may come
 * before it. A lone word, such as “Addresses”, heads only a single column, and is otherwise a title.
 */
function headerIn(top: SheetRow[]): SheetRow | undefined {
  const wide = top.filter((row) => isData(row) && filled(row).length > 1)
  const firstEntry = wide.find((row) => isAddressCell(filled(row)[0] ?? ''))
  const above = top.slice(0, firstEntry && top.indexOf(firstEntry)).filter((row) => !isData(row))
  const known = above.map(
    ({ cells }) => new Set(cells.flatMap((cell) => columnNamed(cell) ?? [])).size,
  )
  const most = Math.max(0, ...known)
  if (most === 0) return undefined
  if (most > 1) return above[known.indexOf(most)]
  const best = above[known.lastIndexOf(most)]
  return best && (filled(best).length > 1 || wide.length === 0) ? best : undefined
}

function byHeading(header: SheetRow, sample: SheetRow[]): Positions {
  const named = header.cells.map(columnNamed)
  // “Subnet” or “CIDR” may head the addresses themselves, and so may a word in another language.
  if (!named.includes('address')) {
    const index = named.findIndex(
      (column, at) => column !== 'gateway' && holds(sample, at, looksLikeAddress),
    )
    if (index >= 0) named[index] = 'address'
  }
  const positions: Positions = {}
  for (const [index, column] of named.entries()) if (column) positions[column] ??= index
  return positions
}

/** The address comes first. A note is read only from where an export has it. */
function byContent(sample: SheetRow[]): Positions {
  const positions: Positions = {}
  const width = Math.max(...sample.map(({ cells }) => cells.length))
  for (let index = 0; index < width; index++) {
    const { address } = positions
    if (address === undefined) {
      if (holds(sample, index, looksLikeAddress)) positions.address = index
    } else if (holds(sample, index, looksLikePrefix)) positions.cidr ??= index
    else if (holds(sample, index, looksLikeAddress)) positions.gateway ??= index
    else if (holds(sample, index, looksLikeMac)) positions.mac_address ??= index
    else if (index === address + COLUMNS.indexOf('note')) positions.note = index
  }
  return positions
}

/** Whether at least half of the column's filled cells pass. */
function holds(sample: SheetRow[], index: number, test: (cell: string) => boolean): boolean {
  const cells = sample.map((row) => row.cells[index] ?? '').filter(Boolean)
  return cells.length > 0 && cells.filter(test).length * 2 >= cells.length
}

function looksLikePrefix(cell: string): boolean {
  return !(readPrefix(valueIn(cell)) instanceof BadCell)
}

function isData({ cells }: SheetRow): boolean {
  return cells.some(isAddressCell)
}

/** A long number may be what a spreadsheet made of an address. */
function isAddressCell(cell: string): boolean {
  return looksLikeAddress(cell) || /^\d{10,12}$|^\d[.,]\d+E\+\d+$/i.test(cell)
}

function filled({ cells }: SheetRow): string[] {
  return cells.filter(Boolean)
}

function letterOf(index: number): string {
  const letter = String.fromCodePoint(65 + (index % 26))
  return index < 26 ? letter : letterOf(Math.floor(index / 26) - 1) + letter
}
