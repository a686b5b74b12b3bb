/** Reads a JSON file as people save it: any Unicode encoding, comments, trailing commas. */

import { type ParseError, parse, printParseErrorCode, visit } from 'jsonc-parser'
import * as v from 'valibot'
import { Refusal } from '../refusal.ts'

export const LARGEST_FILE_BYTES = 2_000_000
const DEEPEST = 16

export function parseJsonFile<S extends v.GenericSchema>(
  schema: S,
  bytes: Buffer,
  source: string,
): v.InferOutput<S> {
  const refuse = (fault: string): never => {
    throw new Refusal(`${source}: ${fault}`)
  }
  if (bytes.length > LARGEST_FILE_BYTES) refuse(`Must be at most ${LARGEST_FILE_BYTES / 1e6} MB.`)
  const text = new TextDecoder(encodingOf(bytes)).decode(bytes)
  if (text.trim() === '') refuse('The file is empty.')
  const fault = faultIn(text)
  if (fault) refuse(fault)
  const message = ({ input }: { input: unknown }): string =>
    input === undefined ? 'Must be given.' : 'Has the wrong type or form.'
  const result = v.safeParse(schema, parse(text), { message })
  if (result.success) return result.output
  const field = v.getDotPath(result.issues[0])
  return refuse(`${field === null ? '' : `${field}: `}${result.issues[0].message}`)
}

/** Windows PowerShell's `>` writes UTF-16. JSON starts with an ASCII character, which gives it away. */
function encodingOf([first, second]: Buffer): string {
  if (first === 0xfe || first === 0) return 'utf-16be'
  return first === 0xff || second === 0 ? 'utf-16le' : 'utf-8'
}

class Fault extends Error {}

/** Besides bad syntax: a key given twice, as after a careless merge, whose first value would be lost. */
function faultIn(text: string): string | null {
  const open: Set<string>[] = []
  function enter(): void {
    if (open.push(new Set()) > DEEPEST) throw new Fault(`Must be nested at most ${DEEPEST} deep.`)
  }
  const leave = (): void => void open.pop()
  try {
    visit(
      text,
      {
        onObjectBegin: enter,
        onArrayBegin: enter,
        onObjectEnd: leave,
        onArrayEnd: leave,
        onObjectProperty(key, _offset, _length, line): void {
          if (open.at(-1)?.has(key)) throw new Fault(`Line ${line + 1} repeats the key "${key}".`)
          open.at(-1)?.add(key)
        },
        onError(code, _offset, _length, line, column): void {
          throw new Fault(
            `Invalid JSON at line ${line + 1}, column ${column + 1}: ${inWords(code)}.`,
          )
        },
      },
      { allowTrailingComma: true },
    )
    return null
  } catch (error) {
    if (error instanceof Fault) return error.message
    throw error
  }
}

function inWords(code: ParseError['error']): string {
  return printParseErrorCode(code)
    .replace(/\B[A-Z]/g, ' $&')
    .toLowerCase()
}
