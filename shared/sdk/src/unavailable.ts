/** Spares an unreachable node: after one failure, a server's state fails at once for a while. */

import { ApiError, describe, isRefusal } from './api-error.ts'

const MEMORY_MS = 10_000

const failedAt = new Map<string, number>()

export function isStateUrl(url: string): boolean {
  return url.endsWith('/state')
}

export async function rememberingFailure<T>(url: string, call: () => Promise<T>): Promise<T> {
  if (Date.now() - (failedAt.get(url) ?? -Infinity) < MEMORY_MS) {
    throw new ApiError(503, describe('serverUnavailable'), { code: 'server_unavailable' })
  }
  try {
    return await call()
  } catch (error) {
    // A refusal, as during an install, says nothing about the node. Nor does a lost connection.
    const isUnanswered = error instanceof ApiError && error.status === 0
    if (!isRefusal(error) && !isUnanswered) failedAt.set(url, Date.now())
    throw error
  }
}

export function forgetFailure(url: string): void {
  failedAt.delete(url)
}
