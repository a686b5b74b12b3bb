import * as v from 'valibot'
import type { Field } from '../fields.ts'
import { plain, urlIn } from './pasted.ts'

export const MOST_NAMESERVERS = 4

const LONGEST_INPUT = 1024

/** A list, or text that spaces, commas or lines divide. Gives canonical addresses, each once. */
/* @__NO_SIDE_EFFECTS__ */
export function nameservers(): Field<string | string[], string[]> {
  return v.pipe(
    v.union([v.string(), v.array(v.string())], 'Must be a list of addresses.'),
    v.transform((given) => [given].flat().join(' ')),
    v.maxLength(LONGEST_INPUT, `Must be at most ${MOST_NAMESERVERS} addresses.`),
    v.rawTransform(({ dataset, addIssue, NEVER }) => {
      const addresses = new Set<string>()
      for (const word of wordsIn(dataset.value)) {
        const address = canonical(word)
        if (address === null) {
          addIssue({ message: `“${word}” is not an IPv4 or IPv6 address.` })
          return NEVER
        }
        addresses.add(address)
      }
      return [...addresses]
    }),
    v.maxLength(MOST_NAMESERVERS, `Must be at most ${MOST_NAMESERVERS} addresses.`),
  )
}

/** Takes full-width characters, and lines copied from resolv.conf. */
function wordsIn(typed: string): string[] {
  return plain(typed)
    .split(/[\s,;、]+/)
    .filter((word) => word !== '' && word !== 'nameserver')
}

function canonical(word: string): string | null {
  if (v.is(v.pipe(v.string(), v.ipv4()), word)) return word
  // The URL parser spells IPv6 canonically, and spares the form an address library.
  const url = `http://[${/^\[?([\da-f:.]+)\]?$/i.exec(word)?.[1]}]`
  return urlIn(url)?.hostname.slice(1, -1) ?? null
}
