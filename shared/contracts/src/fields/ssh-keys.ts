import * as v from 'valibot'
import type { Field } from '../fields.ts'
import { privateKeyIn } from '../ssh/private-keys.ts'
import { readKeys } from '../ssh/read-keys.ts'

/** For an account, and for a server. */
export const MOST_SSH_KEYS = 50
export const LONGEST_SSH_PASTE = 65_536

/** Public keys as people paste them. Gives each once, as a line of `authorized_keys`. */
/* @__NO_SIDE_EFFECTS__ */
export function sshKeys(): Field<string, string[]> {
  return v.pipe(
    v.string('Must be text.'),
    v.maxLength(LONGEST_SSH_PASTE, 'Must be at most 65,536 characters.'),
    v.rawTransform(({ dataset, addIssue, NEVER }) => {
      const result = privateKeyProblem(dataset.value) ?? readKeys(dataset.value)
      if (typeof result !== 'string') return result
      addIssue({ message: result })
      return NEVER
    }),
    v.maxLength(MOST_SSH_KEYS, `Must be at most ${MOST_SSH_KEYS} keys.`),
  )
}

/** Names the kind of private key that the text holds, and repeats nothing of it. */
export function privateKeyProblem(text: string): string | null {
  const format = privateKeyIn(text)
  if (format === null) return null
  return `This is a private key (${format} format). Keep it secret, and use the public key: the .pub file.`
}
