import { type DestinationStream, destination, type Logger, pino, stdTimeFunctions } from 'pino'
import type { Config } from './config.ts'
import { describeError } from './describe-error.ts'

export type { Logger }

/** JSON lines on standard error, which leaves standard output to what a person must read. */
export function createLogger(
  level: Config['logLevel'],
  sink: DestinationStream = destination({ fd: 2, sync: true }),
): Logger {
  return pino(
    {
      level,
      timestamp: stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
      serializers: { err: (error: unknown) => describeError(error) },
    },
    sink,
  )
}
