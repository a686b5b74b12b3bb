/**
 * A spreadsheet runs a cell that starts with one of these signs, unless an apostrophe comes first.
 * One that expects semicolons also starts a cell after each of them, quoted or not.
 */
const FORMULA = String.raw`(?=[\s'"]*[=+\-@＝＋－＠])`

const BARE = new RegExp(`(^|;)${FORMULA}`, 'g')
const DEFUSED = new RegExp(`(^|;)'${FORMULA}`, 'g')

export function defuse(text: string): string {
  return text.replace(BARE, "$1'")
}

/** Undoes `defuse`. */
export function asWritten(cell: string): string {
  return cell.replace(DEFUSED, '$1')
}
