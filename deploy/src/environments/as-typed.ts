/** Names and versions as people type them, on the command line or in a file. */

import { hashSchema, nameSchema, versionSchema } from '@berth/build/manifest'
import * as v from 'valibot'

type Typed = v.GenericSchema<string>

function typed(tidy: (text: string) => string, schema: v.GenericSchema<string>): Typed {
  const plain = v.transform((text: string) => tidy(text.normalize('NFKC').trim()))
  return v.pipe(v.string('Must be text.'), plain, schema)
}

const lower = (text: string): string => text.toLowerCase()
const withoutV = (text: string): string => text.replace(/^v/i, '')

export const typedName: Typed = typed(lower, nameSchema)
export const typedHash: Typed = typed(lower, hashSchema)
export const typedVersion: Typed = typed(withoutV, versionSchema)

export function typedVersionOr(...words: string[]): Typed {
  const message = `Must be a version, such as 1.4.0, or ${words.map((word) => `"${word}"`).join(' or ')}.`
  const tidy = (text: string): string =>
    words.includes(lower(text)) ? lower(text) : withoutV(text)
  const isKnown = (text: string): boolean => words.includes(text) || v.is(versionSchema, text)
  return typed(tidy, v.pipe(v.string(), v.check(isKnown, message)))
}
