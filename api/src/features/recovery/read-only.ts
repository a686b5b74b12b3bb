import { type Driver, DriverError } from '../../drivers/driver.ts'
import { NODE_IS_HELD } from './hold.ts'

type Reads = {
  [Name in keyof Driver]?: true | readonly (keyof Driver[Name] | 'history' | 'totals')[]
}

/** All that a paused node may be asked. A method that is added to drivers is closed until it is here. */
const READS: Reads = {
  capabilities: true,
  identify: true,
  report: true,
  limitations: true,
  survey: true,
  inspect: true,
  read: true,
  hasPendingChanges: true,
  taskStatus: true,
  stillRunning: true,
  findTask: true,
  taskLog: true,
  adoption: ['vmids', 'describe'],
  backups: ['find', 'volumes'],
  discovery: ['identity', 'cluster', 'templates'],
  firewall: ['matches', 'isEnforced', 'objectionTo'],
  media: ['listDiscs', 'devices'],
  migration: ['obstacles'],
  passes: ['problems'],
  snapshots: ['list'],
  statistics: ['counters', 'history', 'totals'],
}

/** The same driver, for which a write fails as it would on a node that is down. */
export function readOnly(driver: Driver): Driver {
  return new Proxy(driver, {
    get(_, name: keyof Driver): unknown {
      const member: unknown = driver[name]
      const reads: true | readonly PropertyKey[] = READS[name] ?? []
      if (reads === true || typeof member !== 'object' || member === null) {
        return guarded(driver, name, reads === true)
      }
      return new Proxy(member, { get: (part, key) => guarded(part, key, reads.includes(key)) })
    },
  })
}

function guarded(owner: object, name: PropertyKey, isRead: boolean): unknown {
  const member: unknown = Reflect.get(owner, name)
  if (typeof member !== 'function') return member
  return isRead ? member.bind(owner) : refuse
}

function refuse(): Promise<never> {
  return Promise.reject(new DriverError('unreachable', NODE_IS_HELD))
}
