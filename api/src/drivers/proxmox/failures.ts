import { errors } from 'undici'
import { DriverError } from '../driver.ts'
import { quote } from './refusals.ts'
import { type Address, authorityOf, reasonOf } from './tls.ts'

export const LARGEST_REPLY_MIB = 16

/** For an exchange that gave no reply. A `DriverError` here was raised before anything was sent. */
export function failureOf(
  { host, port, deadlineMs }: Address,
  error: unknown,
  isWrite: boolean,
  secrets: string[],
): DriverError {
  if (error instanceof DriverError) return error
  const node = authorityOf(host, port)
  if (error instanceof errors.ResponseExceededMaxSizeError) {
    const message = `The reply from ${node} is larger than ${LARGEST_REPLY_MIB} MiB.`
    return new DriverError(isWrite ? 'outcome_unknown' : 'refused', message)
  }
  const isLate = error instanceof Error && error.name === 'TimeoutError'
  return new DriverError(
    isWrite ? 'outcome_unknown' : 'unreachable',
    isLate
      ? `No answer from ${node} within ${deadlineMs} ms.`
      : `The connection to ${node} broke: ${quote(reasonOf(error), secrets)}.`,
  )
}
