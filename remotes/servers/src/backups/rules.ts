import type { Server } from '@berth/contracts'
import { isBackingUp } from '@berth/ui'

export function backupsPath(server: Server): string {
  return `/servers/${server.id}/backups`
}

/** Names a text under `backups.blocked`. */
export function obstacleToCreate(server: Server, used: number): string | undefined {
  const limit = server.limits.backups
  if (limit === 0) return 'notIncluded'
  if (isBackingUp(server)) return 'backingUp'
  if (server.operation?.finished_at === null) return 'busy'
  return limit !== null && used >= limit ? 'full' : undefined
}
