import type {
  Endpoint,
  FieldErrors,
  LANGUAGE_HEADER,
  XSRF_COOKIE,
  XSRF_HEADER,
} from '@berth/contracts'
import i18next from 'i18next'
import { trackActivity } from './activity.ts'
import { ApiError, describe, isRecord, messageIn } from './api-error.ts'
import { host } from './connection.ts'
import { readCookie } from './cookies.ts'
import { isStateUrl, rememberingFailure } from './unavailable.ts'

// The compiler checks these against the contracts, whose schemas stay out of the first load.
const TOKEN_COOKIE: typeof XSRF_COOKIE = 'XSRF-TOKEN'
const TOKEN_HEADER: typeof XSRF_HEADER = 'X-XSRF-TOKEN'
const LOCALE_HEADER: typeof LANGUAGE_HEADER = 'X-Berth-Language'

const SIGNED_OUT = 401
const STALE_TOKEN = 419

export interface Call {
  method: Endpoint['method']
  url: string
  body?: unknown
  /** Not the user's doing: it shows no progress, and does not keep an idle session alive. */
  background?: boolean
}

/** Resolves to the reply's JSON, or rejects with an `ApiError`. */
export function send(call: Call): Promise<unknown> {
  const run = (): Promise<unknown> => exchange(call)
  if (readsState(call)) return rememberingFailure(call.url, run)
  return call.background || isStateUrl(call.url) ? run() : trackActivity(run)
}

function readsState({ method, url }: Call): boolean {
  return method === 'GET' && isStateUrl(url)
}

async function exchange(call: Call): Promise<unknown> {
  let reply = await transmit(call)
  // That refusal came with a fresh token, and the API did nothing else.
  if (reply.status === STALE_TOKEN) reply = await transmit(call)
  if (reply.status === SIGNED_OUT) host().onSessionEnded()

  const { ok, status, text } = reply
  const json = parseJson(text)
  if (text !== '' && json === undefined) {
    const isPage = text.trimStart().startsWith('<')
    throw new ApiError(status, describe(ok && isPage ? 'htmlReply' : 'unexpectedReply'), {
      unexplained: isPage ? 'html' : 'other',
    })
  }
  if (ok) return json

  const { code, errors } = isRecord(json) ? json : {}
  const message = messageIn(json) ?? describe(readsState(call) ? 'stateFailed' : 'generic')
  throw new ApiError(status, message, {
    code: typeof code === 'string' ? code : undefined,
    fieldErrors: fieldErrorsIn(errors),
    unexplained: messageIn(json) ? undefined : 'other',
  })
}

async function transmit(call: Call): Promise<{ ok: boolean; status: number; text: string }> {
  const headers = new Headers({ Accept: 'application/json' })
  const token = readCookie(TOKEN_COOKIE)
  if (token) headers.set(TOKEN_HEADER, token)
  if (i18next.language) headers.set(LOCALE_HEADER, i18next.language)
  if (call.background) headers.set('X-Berth-Background', '1')
  const body = call.body === undefined ? undefined : JSON.stringify(call.body)
  if (body) headers.set('Content-Type', 'application/json')
  try {
    const response = await fetch(location.origin + call.url, { method: call.method, headers, body })
    return { ok: response.ok, status: response.status, text: await response.text() }
  } catch {
    throw new ApiError(0, describe('network'))
  }
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    return undefined
  }
}

function fieldErrorsIn(errors: unknown): FieldErrors {
  const entries = Object.entries(isRecord(errors) ? errors : {})
  return Object.fromEntries(entries.map(([field, texts]) => [field, [texts].flat().map(String)]))
}
