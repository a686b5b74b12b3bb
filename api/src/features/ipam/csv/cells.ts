/** Single values, as people type them and as spreadsheets save them. */

import { plain } from '@berth/contracts'
import { type Ip, netmaskLength, parseIp } from '@berth/contracts/ip'

export class BadCell {
  readonly problem: string

  constructor(problem: string) {
    this.problem = problem
  }
}

const LONGEST_VALUE = 100
const LONGEST_QUOTE = 50
const DECIMAL = /^\d+([.,]\d+)?(e[+-]?\d+)?$/i
const GROUPED = /^\d{1,3}([,']\d{3})+$/i

/** Without spaces, invisible marks, full-width forms, and the `'…` or `="…"` that keeps a cell text. */
export function valueIn(cell: string): string {
  return plain(cell.slice(0, LONGEST_VALUE))
    .replace(/^'|^=?"(.*)"$/, '$1')
    .replace(/\s*([/.:])\s*/g, '$1')
}

/** Loosely, so that a mistyped address is reported and not passed over. */
export function looksLikeAddress(cell: string): boolean {
  const text = valueIn(cell)
  return (
    /^\d+(\.\d+){3}(\/[\d.]+)?$|^[\da-f]*:[\da-f:.]*(\/\d+)?$/i.test(text) &&
    /::|:.*:.*:|\..*\./.test(text) &&
    !looksLikeMac(text)
  )
}

export function looksLikeMac(cell: string): boolean {
  return /^[\da-f]{2}([:-][\da-f]{2}){5}$|^[\da-f]{4}(\.[\da-f]{4}){2}$/i.test(valueIn(cell))
}

export function readIp(text: string): Ip | BadCell {
  const ip = parseIp(text)
  if (ip) return ip
  // Where a dot groups thousands, 192.168.100.200 is a number, and is saved as one.
  const digits = text.replaceAll(' ', '')
  if (DECIMAL.test(digits) || GROUPED.test(digits)) {
    return new BadCell(
      `${quoted(text)} is a number: the spreadsheet has changed it. Format the column as text, and enter it again.`,
    )
  }
  if (/^[\d.]+$/.test(text) && /(^|\.)0\d/.test(text)) {
    return new BadCell(
      `${quoted(text)} has a leading zero, which some programs read as octal. Remove it.`,
    )
  }
  return new BadCell(`${quoted(text)} is not an IPv4 or IPv6 address.`)
}

/** `24`, `/24`, `24.0`, `255.255.255.0`, or the subnet, `192.0.2.0/24`. */
export function readPrefix(text: string): number | BadCell {
  const length = text.replace(/^.*\//, '')
  const prefix = DECIMAL.test(length) ? Number(length.replace(',', '.')) : netmaskLength(length)
  if (Number.isInteger(prefix) && prefix >= 1 && prefix <= 128) return prefix
  return new BadCell(`${quoted(text)} is neither a length from 1 to 128 nor a netmask.`)
}

export function quoted(text: string): string {
  return `“${text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text}”`
}
