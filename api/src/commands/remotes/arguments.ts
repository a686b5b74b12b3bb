/** Parsers for commander, which prints their message beside the name of the argument. */

import { typedName, typedVersion, typedVersionOr } from '@berth/deploy'
import type { Side, WantedPin } from '@berth/deploy/operations'
import { InvalidArgumentError } from 'commander'
import * as v from 'valibot'
import { oneLine } from './output.ts'

type Parser<T> = (typed: string) => T

function parserOf<T>(schema: v.GenericSchema<string, T>): Parser<T> {
  return (typed) => {
    const result = v.safeParse(schema, typed)
    if (result.success) return result.output
    throw new InvalidArgumentError(result.issues[0].message)
  }
}

/** For an argument that can be repeated. */
export function each<T>(parse: Parser<T>): (typed: string, earlier?: T[]) => T[] {
  return (typed, earlier = []) => [...earlier, parse(typed)]
}

export const name: Parser<string> = parserOf(typedName)
export const version: Parser<string> = parserOf(typedVersion)
const versionOrWord = parserOf(typedVersionOr('bundled', 'latest'))

/** An unset variable in a pipeline must not fall back to another store, or another Berth. */
export const place: Parser<string> = parserOf(
  v.pipe(v.string(), v.trim(), v.nonEmpty('Must not be empty.')),
)

export const wholeNumber: Parser<number> = parserOf(
  v.pipe(
    v.string(),
    v.trim(),
    v.regex(/^\d{1,9}$/, 'Must be a whole number.'),
    v.transform(Number),
  ),
)

export function oneOf<const Word extends string>(...words: Word[]): Parser<Word> {
  const choice = v.picklist(words, `Must be ${words.join(' or ')}.`)
  return parserOf(v.pipe(v.string(), v.trim(), v.toLowerCase(), choice))
}

export function line(longest: number): Parser<string> {
  const limit = v.maxLength<string, number, string>(
    longest,
    `Must be at most ${longest} characters.`,
  )
  return parserOf(v.pipe(v.string(), v.transform(oneLine), limit))
}

export function wantedPin(typed: string): WantedPin {
  const [, remote, wanted] = /^([^@]*)@(.*)$/s.exec(typed.normalize('NFKC')) ?? []
  if (remote === undefined || wanted === undefined) {
    throw new InvalidArgumentError('Must be like ipam@1.4.0, ipam@latest or ipam@bundled.')
  }
  return { name: name(remote), version: versionOrWord(wanted) }
}

/** An environment's name has no dot or slash, which tells it from a file's. */
export function side(typed: string): Side {
  if (/[./\\]/.test(typed)) return { file: typed }
  const [environment = '', revision] = typed.split(/@(.*)/s)
  return {
    environment: name(environment),
    revision: revision === undefined ? null : wholeNumber(revision),
  }
}
