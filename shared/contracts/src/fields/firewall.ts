/** Ports and addresses as people type and paste them, and as lists. Each comes out in one spelling. */

import * as v from 'valibot'
import type { Field } from '../fields.ts'
import { BITS, formatIp, parseIp } from '../ip.ts'
import { plain } from './pasted.ts'

/** What fits in one rule of Linux's packet filter. A range counts as two. */
export const MOST_PORTS = 15
export const MOST_ADDRESSES = 10
export const LONGEST_COMMENT = 191

const LONGEST_LIST = 1000

export type ListInput = string | readonly string[]

/** An entry's canonical spelling, or what is wrong with it. */
type Reading = { value: string } | { problem: string }

/* @__NO_SIDE_EFFECTS__ */
export function portList(): Field<ListInput, string[]> {
  return v.pipe(
    listOf(readPorts),
    v.check(
      (entries) => entries.flatMap((entry) => entry.split('-')).length <= MOST_PORTS,
      `Must have at most ${MOST_PORTS} ports, where a range counts as two. Put the rest in another rule.`,
    ),
  )
}

/* @__NO_SIDE_EFFECTS__ */
export function networkList(): Field<ListInput, string[]> {
  return v.pipe(
    listOf(readNetwork),
    v.maxLength(
      MOST_ADDRESSES,
      `Must have at most ${MOST_ADDRESSES} addresses. Put the rest in another rule.`,
    ),
    v.check(
      isOneFamily,
      'Must be all IPv4 or all IPv6. Add a rule for each, or leave it blank for any address.',
    ),
  )
}

/* @__NO_SIDE_EFFECTS__ */
export function ruleComment(): Field<string> {
  return v.pipe(
    v.string('Must be text.'),
    v.transform((comment) => comment.replace(/\r\n?/g, '\n').trim()),
    v.maxCodePoints(LONGEST_COMMENT, `Must be at most ${LONGEST_COMMENT} characters.`),
    v.regex(/^(?:[^\p{Cc}\p{Cs}]|[\n\t])*$/u, 'Must not contain control characters.'),
  )
}

export function isOneFamily(networks: string[]): boolean {
  return new Set(networks.map((network) => network.includes(':'))).size <= 1
}

function listOf(read: (entry: string) => Reading): Field<ListInput, string[]> {
  return v.pipe(
    v.union([v.string(), v.array(v.string())], 'Must be text, or a list of texts.'),
    v.transform((input) => [input].flat().join()),
    v.maxLength(LONGEST_LIST, `Must be at most ${LONGEST_LIST} characters.`),
    v.rawTransform(({ dataset, addIssue, NEVER }) => {
      const values = new Set<string>()
      for (const reading of entriesIn(dataset.value).map(read)) {
        if ('problem' in reading) {
          addIssue({ message: reading.problem })
          return NEVER
        }
        values.add(reading.value)
      }
      return [...values]
    }),
  )
}

function entriesIn(typed: string): string[] {
  const list = plain(typed)
    // First, or the next pattern would take cubic time over a run of spaces.
    .replace(/\s+/g, ' ')
    // A colon joins two ports, but in "::1 ::2" it starts the next address.
    .replace(/ ?([-/]|(?<=\d ?):(?= ?\d)) ?/g, '$1')
  return /^(any|all|anywhere|\*)$/i.test(list) ? [] : list.split(/[\s,;、]+/).filter(Boolean)
}

function readPorts(entry: string): Reading {
  const [, from, to = from] = /^(\d+)(?:[-:](\d+))?$/.exec(entry) ?? []
  if (from === undefined) {
    return { problem: `“${entry}” is not a port or a range. Write them like 22, 8000-8100.` }
  }
  const [first, last] = [Number(from), Number(to)]
  if ([first, last].some((port) => port < 1 || port > 65_535)) {
    return { problem: `“${entry}” is out of range: ports run from 1 to 65535.` }
  }
  if (first > last) return { problem: `“${entry}” must ascend: write ${last}-${first}.` }
  return { value: first === last ? String(first) : `${first}-${last}` }
}

/** Host bits are cleared, so 192.0.2.7/24 is the network that it lies in. */
function readNetwork(entry: string): Reading {
  const [, address = '', typedPrefix] = /^\[?([^\]/]+)\]?(?:\/(\d+))?$/.exec(entry) ?? []
  const ip = parseIp(address)
  if (!ip) return { problem: `“${entry}” is not an IP address, or a network like 192.0.2.0/24.` }
  const bits = BITS[ip.family]
  const prefix = Number(typedPrefix ?? bits)
  if (prefix > bits) return { problem: `The prefix of “${entry}” must be at most ${bits}.` }
  const hostBits = BigInt(bits - prefix)
  const base = formatIp({ ...ip, value: (ip.value >> hostBits) << hostBits })
  return { value: prefix === bits ? base : `${base}/${prefix}` }
}
