import type { PowerAction, Server } from '@berth/contracts'
import { conditionOf, isMoving, isUsable, type ServerCondition } from './condition.ts'

export type OfferedAction = Extract<PowerAction, 'start' | 'shutdown' | 'restart' | 'kill'>

/** Names a text under `power.blocked`. */
type Obstacle =
  'status' | 'machine' | 'backup' | 'moving' | 'changing' | 'running' | 'stopped' | 'paused'

export function isBackingUp({ operation }: Pick<Server, 'operation'>): boolean {
  return operation?.kind === 'backup' && operation.finished_at === null
}

/** Why an action makes no sense now. With the power unknown, it is for the API to answer. */
export function obstacleTo(
  action: OfferedAction,
  server: ServerCondition & { isBackingUp?: boolean; has_machine?: boolean },
): Obstacle | undefined {
  const { power } = server
  if (!isUsable(server)) return 'status'
  if (server.has_machine === false) return 'machine'
  if (server.isBackingUp) return action === 'kill' ? undefined : 'backup'
  if (isMoving(server) && action !== 'kill') return 'moving'
  if (power === 'stopped') return action === 'start' ? undefined : 'stopped'
  if (action === 'kill') return undefined
  if (conditionOf({ status: null, power }).busy) return 'changing'
  if (power === 'paused') return action === 'start' ? undefined : 'paused'
  return power === 'running' && action === 'start' ? 'running' : undefined
}
