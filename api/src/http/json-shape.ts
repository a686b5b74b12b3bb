import { LIMITS } from '../limits.ts'

const WHITESPACE = ' \t\n\r'

/**
 * The limit that this text would pass as JSON, found before anything is built from it. A body of
 * the largest size could otherwise hold half a million values, each with an error to report.
 */
export function limitPassedBy(json: string): 'nesting' | 'values' | null {
  let depth = 0
  let values = 1
  let hasJustOpened = false
  for (let at = 0; at < json.length; at++) {
    const char = json.charAt(at)
    if (WHITESPACE.includes(char)) continue
    const closes = char === ']' || char === '}'
    if (char === ',' || (hasJustOpened && !closes)) values++
    hasJustOpened = char === '[' || char === '{'
    if (hasJustOpened) depth++
    else if (closes) depth--
    else if (char === '"') at = endOfString(json, at)
    if (depth > LIMITS.nesting) return 'nesting'
    if (values > LIMITS.values) return 'values'
  }
  return null
}

function endOfString(json: string, start: number): number {
  let at = start + 1
  while (at < json.length && json[at] !== '"') at += json[at] === '\\' ? 2 : 1
  return at
}
