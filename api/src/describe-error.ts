import { withoutSecrets } from '@berth/deploy/secrets'
import { getDotPath, isValiError } from 'valibot'

/** No other field is kept: libraries attach rows, requests, parameters and whole replies. */
const HARMLESS_FIELDS = ['code', 'constraint', 'table', 'column', 'statusCode', 'syscall', 'fault']
const DEEPEST_CAUSE = 4
/** PostgreSQL's class of errors in a value, whose messages quote it. */
const DATA_EXCEPTION = /^22...$/

export interface ErrorDescription {
  type: string
  message: string
  stack?: string
  cause?: ErrorDescription
  errors?: ErrorDescription[]
}

/** All of an error that may be logged or printed. */
export function describeError(error: unknown, depth = 0): ErrorDescription {
  if (!(error instanceof Error))
    return { type: typeof error, message: withoutSecrets(wordsOf(error)) }
  const type = error.constructor.name
  const message = withoutSecrets(withoutValues(error))
  const frames = error.stack?.replace(error.message, '').match(/^ +at .*/gm) ?? []
  const fields = Object.entries(error).filter(([name]) => HARMLESS_FIELDS.includes(name))
  const inner = (each: unknown): ErrorDescription => describeError(each, depth + 1)
  const mayGoOn = depth < DEEPEST_CAUSE
  return {
    type,
    message,
    stack: [`${type}: ${message}`, ...frames].join('\n'),
    ...Object.fromEntries(fields),
    ...(mayGoOn && error.cause !== undefined && { cause: inner(error.cause) }),
    ...(mayGoOn && error instanceof AggregateError && { errors: error.errors.map(inner) }),
  }
}

function withoutValues(error: Error): string {
  if (isValiError(error)) {
    const [issue] = error.issues
    return `Expected ${issue.expected ?? issue.type} at ${getDotPath(issue) ?? 'the top'}`
  }
  const quotesValue = 'code' in error && DATA_EXCEPTION.test(String(error.code))
  return quotesValue ? error.message.replace(/".*"/s, '[hidden]') : error.message
}

/** Some libraries emit a plain copy of an error. */
function wordsOf(thrown: unknown): string {
  const hasMessage = typeof thrown === 'object' && thrown !== null && 'message' in thrown
  return String(hasMessage ? thrown.message : thrown)
}
