/** A token as its holder has it: `<id>|<secret>`. */

import { randomInt } from 'node:crypto'

const ALPHABET = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789'
const SECRET_LENGTH = 40
const PLAIN_TEXT = /^(\d{1,9})\|([A-Za-z0-9]{40})$/

export interface TokenParts {
  id: number
  secret: string
}

export function newSecret(): string {
  return Array.from({ length: SECRET_LENGTH }, () => ALPHABET[randomInt(ALPHABET.length)]).join('')
}

export function plainTextOf({ id, secret }: TokenParts): string {
  return `${id}|${secret}`
}

export function partsOf(plainText: string): TokenParts | null {
  const [, id, secret] = PLAIN_TEXT.exec(plainText) ?? []
  return secret ? { id: Number(id), secret } : null
}
