/** For a VM under the HA manager, a task only hands a request over. The VM shows what came of it. */
import { DriverError, hasFault, type TaskKind, type TaskStatus } from '../driver.ts'
import type { Client } from './client.ts'
import { currentStatus } from './lookup.ts'
import { powerOf } from './readings.ts'
import type { UpidFields } from './upid.ts'

/** What the node files in place of the usual task. */
export const HA_TASK_TYPES: Partial<Record<TaskKind, string>> = {
  start: 'hastart',
  shutdown: 'hastop',
  kill: 'hastop',
  migrate: 'hamigrate',
}

/** The manager's rounds take seconds, and a guest gets one minute to shut down. */
const PATIENCE_MS = 180_000

export function isHaRequest({ type }: UpidFields): boolean {
  return Object.values(HA_TASK_TYPES).includes(type)
}

/** For a request whose own task has succeeded. */
export async function haRequestStatus(client: Client, request: UpidFields): Promise<TaskStatus> {
  const isMove = request.type === 'hamigrate'
  try {
    const status = await currentStatus(client, Number(request.subject))
    const isStopped = powerOf(status) === 'stopped'
    if (!isMove && isStopped === (request.type === 'hastop')) return { state: 'succeeded' }
    if (isMove && status.lock === 'migrate') return { state: 'running' }
  } catch (error) {
    if (isMove && hasFault(error, 'wrong_machine')) return { state: 'succeeded' }
    if (hasFault(error, 'wrong_machine', 'missing')) return { state: 'failed', error }
    throw error
  }
  if (Date.now() - request.startSeconds * 1000 < PATIENCE_MS) return { state: 'running' }
  const message = "The cluster's HA manager has not carried out the request within 3 minutes."
  return { state: 'failed', error: new DriverError('refused', message) }
}
