import type { Query } from '@tanstack/react-query'
import { ApiError, isRecord, isRefusal } from './api-error.ts'
import { isSlowConnection, subjectOf } from './query-client.ts'
import { isStateUrl } from './unavailable.ts'

const STATE_MS = { streaming: 10_000, polling: 3000 }
const ERROR_RETRY_MS = { usual: 5000, slow: 10_000 }
const STATUS_POLL_MS = 30_000
const LONGEST_OUTAGE_RETRY_MS = 60_000

const SETTLED_STATUSES: unknown[] = [
  'running',
  'stopped',
  'suspended',
  'install_failed',
  'restore_failed',
]

/** Whether a query on screen should be fetched again although no change was announced. */
export function isDue(query: Query, streaming: boolean): boolean {
  const { fetchStatus, dataUpdatedAt, errorUpdatedAt } = query.state
  if (fetchStatus !== 'idle' || !query.isActive()) return false
  const wait = Math.max(intervalOf(query, streaming), streaming ? 0 : backOffOf(query))
  return Date.now() - Math.max(dataUpdatedAt, errorUpdatedAt) >= wait
}

/** Grows while the panel is away. The stream's return refreshes everything at once. */
function backOffOf({ state: { error, dataUpdatedAt, errorUpdatedAt } }: Query): number {
  const isAway = error instanceof ApiError && (error.status === 0 || !!error.unexplained)
  if (!isAway || dataUpdatedAt === 0) return 0
  return Math.min(LONGEST_OUTAGE_RETRY_MS, (errorUpdatedAt - dataUpdatedAt) / 10)
}

function intervalOf(query: Query, streaming: boolean): number {
  const { url, server, refreshEvery } = subjectOf(query)
  const { error, data } = query.state
  if (url === undefined) return Infinity
  if (error instanceof ApiError && error.status === 404) return Infinity
  // The API reads a server's live figures only while someone keeps asking for them.
  if (isStateUrl(url)) return STATE_MS[streaming ? 'streaming' : 'polling']
  // A rate limit is the one refusal that passes by itself.
  if (isRefusal(error) && !(error instanceof ApiError && error.status === 429)) return Infinity
  if (error) return ERROR_RETRY_MS[isSlowConnection() ? 'slow' : 'usual']
  if (refreshEvery !== undefined) return refreshEvery
  return streaming || (server && isSettled(data)) ? Infinity : STATUS_POLL_MS
}

function isSettled(reply: unknown): boolean {
  return isRecord(reply) && isRecord(reply.data) && SETTLED_STATUSES.includes(reply.data.status)
}
