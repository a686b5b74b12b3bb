/** From a file's text to the rows that a spreadsheet would show. */

import { LARGEST_RANGE } from '@berth/contracts/ip'
import Papa from 'papaparse'
import { invalid, type Refusal } from '../../../http/refusals.ts'
import { counted } from '../../../http/wording.ts'
import { looksLikeAddress } from './cells.ts'
import { columnNamed } from './columns.ts'

export interface SheetRow {
  number: number
  cells: string[]
}

interface ParsedRow {
  cells: string[]
  /** Where the next row starts, within the piece. */
  end: number
  hasOpenQuote: boolean
  isCutOff: boolean
}

const SEPARATORS = [',', ';', '\t', '|']
const SAMPLE_ROWS = 50
/** With room for an empty row after each. */
const MOST_LINES = 2 * LARGEST_RANGE + SAMPLE_ROWS
/** Cells may have some too. */
const MOST_LINE_ENDS = 4 * MOST_LINES
const MOST_COLUMNS = 256
/** The characters that are parsed at a time, and so the longest row. */
const PIECE = 32_768
/** How a ZIP file (.xlsx, .ods, .numbers) and an .xls file start. */
const WORKBOOKS = ['PK\u0003\u0004', 'ÐÏ\u0011à']

/** Empty rows are left out, but counted. */
export function readSheet(file: string): SheetRow[] {
  if (WORKBOOKS.some((start) => file.startsWith(start))) {
    throw badFile(
      'This is a workbook, not a CSV file. Open it, and save or export the sheet as CSV.',
    )
  }
  if (file.includes('\0')) throw badFile('This is not a text file. Save the sheet as CSV UTF-8.')

  const lines = withLineFeeds(withoutEmptyEnd(file.replaceAll('\uFEFF', '')))
  // Excel takes this line as an instruction, and does not show it as a row.
  const [instruction = '', named] = /^"?sep=(.)"?[,;\t ]*\n/i.exec(lines) ?? []
  const text = lines.slice(instruction.length)

  const rows: SheetRow[] = []
  let number = 0
  for (const row of rowsIn(text, named ?? likeliestSeparator(text))) {
    if (++number > MOST_LINES) throw tooManyRows()
    const cells = trimmed(row.cells)
    if (cells.length > MOST_COLUMNS) {
      throw badFile(`The file has more than ${MOST_COLUMNS} columns.`)
    }
    if (row.hasOpenQuote) {
      throw badFile(`Row ${number} has a quotation mark that is not closed where its cell ends.`)
    }
    if (row.isCutOff) throw badFile(`Row ${number} is longer than ${counted(PIECE, 'character')}.`)
    if (cells.length > 0) rows.push({ number, cells })
  }
  return rows
}

export function badFile(problem: string): Refusal {
  return invalid('csv', problem)
}

export function tooManyRows(): Refusal {
  return badFile(`The file has more than ${counted(LARGEST_RANGE, 'row')}. Split it.`)
}

/** Piece by piece: given a whole malformed file, the parser would hold up the process for seconds. */
function* rowsIn(text: string, delimiter: string): Generator<ParsedRow> {
  for (let start = 0; start < text.length; ) {
    const rows = parsePiece(text.slice(start), delimiter)
    // The next piece begins with the row that was cut off, unless that filled this one.
    if (rows.length > 1 && rows.at(-1)?.isCutOff) rows.pop()
    yield* rows
    start += rows.at(-1)?.end ?? PIECE
  }
}

function parsePiece(text: string, delimiter: string): ParsedRow[] {
  const rows: ParsedRow[] = []
  Papa.parse<string[]>(text.slice(0, PIECE), {
    delimiter,
    newline: '\n',
    step({ data, errors, meta }) {
      const hasOpenQuote = errors.some(({ type }) => type === 'Quotes')
      rows.push({ cells: data, end: meta.cursor, hasOpenQuote, isCutOff: false })
    },
  })
  const last = rows.at(-1)
  if (last) last.isCutOff = text.length > PIECE
  return rows
}

/** The parser's own guess goes by even row lengths, which a title or a note with commas upsets. */
function likeliestSeparator(text: string): string {
  const scores = SEPARATORS.map((separator) => {
    const cells = parsePiece(text, separator)
      .slice(0, SAMPLE_ROWS)
      .flatMap((row) => row.cells.slice(0, MOST_COLUMNS))
    return cells.filter((cell) => looksLikeAddress(cell) || columnNamed(cell)).length
  })
  return SEPARATORS[scores.indexOf(Math.max(...scores))] ?? ','
}

/** Excel saves every row that was ever formatted, which may be a million. */
function withoutEmptyEnd(text: string): string {
  let end = text.length
  while (end > 0 && ',;\t\r\n \u001A'.includes(text.charAt(end - 1))) end--
  return text.slice(0, end)
}

/** It gives up early, since replacing millions of line ends takes over a second. */
function withLineFeeds(text: string): string {
  const lines = text.split(/\r\n?/, MOST_LINE_ENDS + 1)
  if (lines.length > MOST_LINE_ENDS) throw tooManyRows()
  return lines.join('\n')
}

function trimmed(cells: string[]): string[] {
  const texts = cells.map((cell) => cell.trim())
  return texts.slice(0, texts.findLastIndex(Boolean) + 1)
}
