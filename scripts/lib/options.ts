import { InvalidArgumentError } from 'commander'

export function wholeNumber(text: string): number {
  if (/^[1-9]\d{0,8}$/.test(text.trim())) return Number(text)
  throw new InvalidArgumentError('It must be a whole number, from 1 to 999999999.')
}
