import type { PowerState, ServerStatus } from '@berth/contracts'
import type { Tone } from '@berth/ui/core'

type Condition = NonNullable<ServerStatus> | PowerState | 'moving'

interface Look {
  tone: Tone
  busy?: true
}

const LOOKS: Record<Condition, Look> = {
  installing: { tone: 'info', busy: true },
  restoring_backup: { tone: 'info', busy: true },
  restoring_snapshot: { tone: 'info', busy: true },
  moving: { tone: 'info', busy: true },
  deleting: { tone: 'warning', busy: true },
  suspended: { tone: 'warning' },
  install_failed: { tone: 'danger' },
  restore_failed: { tone: 'danger' },
  deletion_failed: { tone: 'danger' },
  running: { tone: 'success' },
  stopped: { tone: 'neutral' },
  paused: { tone: 'warning' },
  starting: { tone: 'info', busy: true },
  restarting: { tone: 'info', busy: true },
  stopping: { tone: 'neutral', busy: true },
  shutting_down: { tone: 'neutral', busy: true },
  unknown: { tone: 'neutral' },
}

/** Strings, because a newer API may send values that this build has never heard of. */
export interface ServerCondition {
  status: string | null
  power?: string
  operation?: { kind: string; finished_at: string | null } | null
}

/** With any other status, the API refuses power actions and the live state. */
export function isUsable({ status }: Pick<ServerCondition, 'status'>): boolean {
  return [null, 'restore_failed', 'running', 'stopped'].includes(status)
}

export function isMoving({ operation }: Pick<ServerCondition, 'operation'>): boolean {
  return operation?.kind === 'migrate' && operation.finished_at === null
}

/** The one word for a server: its status if it has one, else that it is moving, else its power. */
export function conditionOf(server: ServerCondition): Look & { name: string } {
  const name = server.status ?? (isMoving(server) ? 'moving' : server.power) ?? 'unknown'
  const known: Partial<Record<string, Look>> = LOOKS
  return { name, tone: 'neutral', ...known[name] }
}
