/** Where an ISO comes from and how it is checked, read as people paste them. */

import * as v from 'valibot'
import { type Field, oneOf, text } from '../fields.ts'
import { plain, unwrappedLink, urlIn } from './pasted.ts'

const CHECKSUM_ALGORITHMS = ['md5', 'sha1', 'sha224', 'sha256', 'sha384', 'sha512'] as const
export type ChecksumAlgorithm = (typeof CHECKSUM_ALGORITHMS)[number]

const ALGORITHM_BY_DIGITS: Partial<Record<number, ChecksumAlgorithm>> = {
  32: 'md5',
  40: 'sha1',
  56: 'sha224',
  64: 'sha256',
  96: 'sha384',
  128: 'sha512',
}

const LONGEST_LINK = 2048
const LONGEST_CHECKSUM_TEXT = 4096
const LONGEST_FILE_STEM = 180

export function algorithmOf(checksum: string): ChecksumAlgorithm | undefined {
  return /^[\da-f]+$/.test(checksum) ? ALGORITHM_BY_DIGITS[checksum.length] : undefined
}

/** Takes the digits alone, or in a line from `sha256sum`, `openssl`, `certutil` or `Get-FileHash`. */
/* @__NO_SIDE_EFFECTS__ */
export function checksum(): Field<string> {
  return v.pipe(
    v.string('Must be text.'),
    v.maxLength(LONGEST_CHECKSUM_TEXT, "Paste only this file's checksum, or its line."),
    v.transform(checksumsIn),
    v.nonEmpty('Must be an MD5, SHA-1 or SHA-2 checksum. A SHA-256 has 64 digits, 0-9 and a-f.'),
    v.maxLength(1, "This holds several checksums. Paste only this file's, or its line."),
    v.transform(([only = '']) => only),
  )
}

/** Also as it is usually written: SHA-256. */
/* @__NO_SIDE_EFFECTS__ */
export function checksumAlgorithm(): Field<string, ChecksumAlgorithm> {
  return v.pipe(
    text(),
    v.transform((name) => name.toLowerCase().replace(/[ _-]/g, '')),
    oneOf(CHECKSUM_ALGORITHMS),
  )
}

/** Gives the address in its standard spelling. No message repeats it: it may hold a password. */
/* @__NO_SIDE_EFFECTS__ */
export function downloadLink(): Field<string> {
  return v.pipe(
    text(LONGEST_LINK),
    v.transform(unwrappedLink),
    v.regex(/^https?:\/\//i, 'Must start with https:// or http://.'),
    v.check((link) => urlIn(link) !== null, 'Must be a web address.'),
    v.transform((link) => new URL(link).href.replace(/#.*/, '')),
    v.maxLength(LONGEST_LINK, `Must be at most ${LONGEST_LINK} characters.`),
  )
}

/** A name that a node stores as it is. Proxmox VE would replace other characters without a word. */
export function storableIsoName(name: string): string {
  const stem = name.replace(/\.iso$/i, '').replace(/^\.|[^\w.-]/g, '_')
  return `${stem.slice(0, LONGEST_FILE_STEM) || 'image'}.iso`
}

/** The last segment of the path that ends in .iso, else the last one. */
export function isoNameIn(link: string): string {
  const segments = new URL(link).pathname.split('/').filter(Boolean)
  const name = segments.findLast((segment) => /\.iso$/i.test(segment)) ?? segments.at(-1) ?? ''
  return storableIsoName(name.replace(/%[\da-f]{2}/gi, '_'))
}

function checksumsIn(pasted: string): string[] {
  const words = plain(pasted)
    .toLowerCase()
    .split(/[\s=:\\"'`“”‘’„]+/)
    .filter((word) => word !== '')
  const whole = words.filter(algorithmOf)
  // Some tools print the digits in groups.
  return whole.length > 0 ? [...new Set(whole)] : [words.join('')].filter(algorithmOf)
}
