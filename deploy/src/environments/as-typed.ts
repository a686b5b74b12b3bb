/** Names and versions as people type them, on the command line or in a file. */

import { hashSchema, nameSchema, versionSchema } from '@berth/build/manifest'
import * as v from 'valibot'

type Typed = v.GenericSchema<string>

function typed(tidy: (text: string) => string, schema: v.GenericSchema<string>): Typed {
  const plain = v.transform((text: string) => tidy(text.normalize('NFKC').trim()))
  return v.pipe(v.string('Must be text.'), plain, schema)
}

const lower = (text: string): string => text.toLowerCase()

export const typedName: Typed = typed(lower, nameSchema)
export const typedHash: Typed = typed(lower, hashSchema)
export const typedVersion: Typed = typed((text) => text.replace(/^v/i, ''), versionSchema)

export function typedVersionOr(...words: string[]): Typed {
  const message = `Must be a version, such as 1.4.0, or ${words.map((word) => `"${word}"`).join(' or ')}.`
  return v.message(v.union([typed(lower, v.picklist(words)), typedVersion]), message)
}
