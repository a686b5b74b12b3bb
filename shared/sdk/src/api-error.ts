import type { FieldErrors } from '@berth/contracts'
import i18next from 'i18next'

/** Any failed call. Its message is fit to show. */
export class ApiError extends Error {
  override readonly name = 'ApiError'
  /** 0 when no reply arrived. */
  readonly status: number
  /** Tells refusals of one status apart. */
  readonly code: string | undefined
  /** Messages by dotted field path. Empty unless the status is 422. */
  readonly fieldErrors: FieldErrors
  /** What arrived, if the reply had no message and this one is a stand-in. */
  readonly unexplained: 'html' | 'other' | undefined

  constructor(
    status: number,
    message: string,
    details: Partial<Pick<ApiError, 'code' | 'fieldErrors' | 'unexplained'>> = {},
  ) {
    super(message)
    this.status = status
    this.code = details.code
    this.unexplained = details.unexplained
    this.fieldErrors = details.fieldErrors ?? {}
  }
}

type Problem =
  | 'generic'
  | 'network'
  | 'htmlReply'
  | 'unexpectedReply'
  | 'stateFailed'
  | 'serverUnavailable'
  | 'serverDeleted'

export function describe(problem: Problem): string {
  return i18next.t(`shell:errors.${problem}`)
}

/** The text to show for anything that was thrown. */
export function errorMessage(error: unknown): string {
  return messageIn(error) ?? describe('generic')
}

export function messageIn(value: unknown): string | undefined {
  const candidates = isRecord(value) ? [value.message, value.error] : [value]
  return candidates.find((text): text is string => typeof text === 'string' && text !== '')
}

/** A refusal stands until the request changes; other failures may pass. */
export function isRefusal(error: unknown): boolean {
  return error instanceof ApiError && error.status >= 400 && error.status < 500
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null
}
