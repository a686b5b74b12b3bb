/** From a file's text to the rows that a spreadsheet would show. */

import { LARGEST_RANGE } from '@berth/contracts/ip'
import Papa from 'papaparse'
import { counted, invalid, type Refusal } from '../../../http/refusals.ts'
import { looksLikeAddress } from './cells.ts'
import { columnNamed } from './columns.ts'

export interface SheetRow {
  number: number
  cells: string[]
}

const SEPARATORS = [',', ';', '\t', '|']
const SAMPLE_ROWS = 50
/** With room for an empty row after each. */
const MOST_LINES = 2 * LARGEST_RANGE + SAMPLE_ROWS
const MOST_COLUMNS = 256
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

  const lines = withoutEmptyEnd(file.replace(/^\uFEFF/, '')).replace(/\r\n?/g, '\n')
  // Excel takes this line as an instruction, and does not show it as a row.
  const [instruction = '', named] = /^"?sep=(.)"?[,;\t ]*\n/i.exec(lines) ?? []
  const text = lines.slice(instruction.length)
  const { data, errors } = parse(text, named ?? likeliestSeparator(text), MOST_LINES + 1)

  const [broken] = errors.filter(({ type }) => type === 'Quotes')
  if (broken) {
    throw badFile(
      `Row ${(broken.row ?? 0) + 1} has a quotation mark that is not closed where its cell ends.`,
    )
  }
  if (data.length > MOST_LINES) throw tooManyRows()
  const rows = data
    .map((cells, index) => ({ number: index + 1, cells: trimmed(cells) }))
    .filter(({ cells }) => cells.length > 0)
  if (rows.some(({ cells }) => cells.length > MOST_COLUMNS)) {
    throw badFile(`The file has more than ${MOST_COLUMNS} columns.`)
  }
  return rows
}

export function badFile(problem: string): Refusal {
  return invalid('csv', problem)
}

export function tooManyRows(): Refusal {
  return badFile(`The file has more than ${counted(LARGEST_RANGE, 'row')}. Split it.`)
}

function parse(text: string, delimiter: string, rows: number): Papa.ParseResult<string[]> {
  return Papa.parse<string[]>(text, { delimiter, newline: '\n', preview: rows })
}

/** The parser's own guess goes by even row lengths, which a title or a note with commas upsets. */
function likeliestSeparator(text: string): string {
  const scores = SEPARATORS.map((separator) => {
    const cells = parse(text, separator, SAMPLE_ROWS).data.flatMap((row) =>
      row.slice(0, MOST_COLUMNS),
    )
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

function trimmed(cells: string[]): string[] {
  const texts = cells.map((cell) => cell.trim())
  return texts.slice(0, texts.findLastIndex(Boolean) + 1)
}
