/** All that can be said of a file without the database. */

import { type Field, macAddress, type RowProblem, text, validate } from '@berth/contracts'
import { type Ip, LARGEST_RANGE } from '@berth/contracts/ip'
import { type Entry, endOf, faultIn } from '../entry.ts'
import { BadCell, quoted, readIp, readPrefix, valueIn } from './cells.ts'
import { type Column, layoutOf, type Positions } from './columns.ts'
import { asWritten } from './formulas.ts'
import { badFile, readSheet, type SheetRow, tooManyRows } from './sheet.ts'

export interface Upload {
  csv: string
  /** For rows that give none. */
  cidr: number | null
  gateway: string | null
}

export interface FileEntry extends Entry {
  row: number
  mac: string | null
  note: string | null
}

export interface AddressFile {
  entries: FileEntry[]
  problems: RowProblem[]
  ignoredRows: number[]
  ignoredColumns: string[]
}

const IN_COLUMN: Record<Column, (problem: string) => string> = {
  address: (problem) => `Address: ${problem}`,
  cidr: (problem) => `Prefix: ${problem}`,
  gateway: (problem) => `Gateway: ${problem}`,
  mac_address: (problem) => `MAC: ${problem}`,
  note: (problem) => `Note: ${problem}`,
}

const MAC = macAddress()
const NOTE = text()

export function readAddressFile(upload: Upload): AddressFile {
  const layout = layoutOf(readSheet(upload.csv))
  if (!layout || layout.rows.length === 0) {
    throw badFile('The file has no addresses. It needs a column of them, with one in each row.')
  }
  if (layout.rows.length > LARGEST_RANGE) throw tooManyRows()

  const entries: FileEntry[] = []
  const problems: RowProblem[] = []
  for (const row of layout.rows) {
    const read = readRow(row, layout.positions, upload)
    if (typeof read === 'string') problems.push({ row: row.number, problem: read })
    else entries.push(read)
  }
  const repeats = repeatsIn(entries)
  return {
    entries: entries.filter(({ row }) => !repeats.has(row)),
    problems: [...problems, ...[...repeats].map(([row, problem]) => ({ row, problem }))],
    ignoredRows: layout.ignoredRows,
    ignoredColumns: layout.ignoredColumns,
  }
}

/** The entry, or all that is wrong with the row. */
function readRow(
  { number, cells }: SheetRow,
  positions: Positions,
  upload: Upload,
): FileEntry | string {
  const cell = (column: Column): string => cells[positions[column] ?? -1] ?? ''
  const problems: string[] = []
  function take<Value>(column: Column, value: Value | BadCell): Value | null {
    if (!(value instanceof BadCell)) return value
    problems.push(IN_COLUMN[column](value.problem))
    return null
  }

  const [address, ownPrefix] = splitAtSlash(valueIn(cell('address')))
  const [router, routerPrefix] = splitAtSlash(valueIn(cell('gateway')))
  const ip = take('address', requiredIp(address))
  const cidr = take(
    'cidr',
    prefixFrom(ownPrefix, valueIn(cell('cidr')), routerPrefix || String(upload.cidr ?? '')),
  )
  const gateway = take('gateway', requiredIp(router || (upload.gateway ?? '')))
  const mac = take(
    'mac_address',
    optionalValue(MAC, valueIn(cell('mac_address')).replace(/^-$/, '')),
  )
  const note = take('note', optionalValue(NOTE, asWritten(cell('note')).replace(/[\t\n]+/g, ' ')))
  if (!ip || !cidr || !gateway || problems.length > 0) return problems.join(' ')

  const fault = faultIn({ ip, cidr, gateway })
  if (fault) return IN_COLUMN[fault.field](fault.problem)
  return { row: number, ip, cidr, gateway, mac, note }
}

function splitAtSlash(value: string): [before: string, after: string] {
  const slash = value.indexOf('/')
  return slash < 0 ? [value, ''] : [value.slice(0, slash), value.slice(slash + 1)]
}

function requiredIp(value: string): Ip | BadCell {
  return value === '' ? new BadCell('It is missing.') : readIp(value)
}

function prefixFrom(besideAddress: string, inColumn: string, fallback: string): number | BadCell {
  const given = besideAddress || inColumn || fallback
  if (given === '') return new BadCell('It is missing.')
  const prefix = readPrefix(given)
  if (prefix instanceof BadCell || inColumn === '' || readPrefix(inColumn) === prefix) return prefix
  return new BadCell(`${quoted(inColumn)} differs from the /${prefix} after the address.`)
}

function optionalValue(field: Field<string>, value: string): string | null | BadCell {
  if (value === '') return null
  const checked = validate(field, value)
  return checked.ok ? checked.value : new BadCell(Object.values(checked.errors).flat()[0] ?? '')
}

/** Rows whose address another row has, or covers with its subnet. */
function repeatsIn(entries: FileEntry[]): Map<number, string> {
  const ordered = entries.toSorted(
    (a, b) => a.ip.family.localeCompare(b.ip.family) || Number(a.ip.value - b.ip.value),
  )
  const repeats = new Map<number, string>()
  let kept: FileEntry | undefined
  for (const entry of ordered) {
    if (kept?.ip.family !== entry.ip.family || endOf(kept).value < entry.ip.value) kept = entry
    else if (kept.ip.value === entry.ip.value)
      repeats.set(entry.row, `Address: Row ${kept.row} has it too.`)
    else repeats.set(entry.row, `Address: It lies in the subnet of row ${kept.row}.`)
  }
  return repeats
}
