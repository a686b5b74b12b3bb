import { sql } from 'kysely'
import { json } from '../database/database.ts'
import {
  CLOCK_SKEW_MS,
  type Driver,
  DriverError,
  hasFault,
  type TaskId,
  type TaskKind,
} from '../drivers/driver.ts'
import type { Services } from '../services.ts'
import { NotYet } from './job.ts'
import { settleTaskEntry } from './task-history.ts'

/** A write to a node, recorded on the server before it is sent. */
export interface NodeTask {
  /** The operation and step that sent it. */
  sender: string
  kind: TaskKind
  /** The VMID that the node files the task under. */
  vmid: number
  sentAt: string
  /** When its sender was last known to be waiting for the reply. */
  awaitedAt: string
  /** Null until the node's reply is recorded, and for good if that was lost. */
  id: TaskId | null
  /** The node's newest such task before this one was sent. Absent unless the node was asked. */
  earlier?: TaskId | null
}

/** Ends the turn until that task ends. */
export class TaskRunning extends NotYet {
  readonly driver: Driver
  readonly id: TaskId
  readonly sentAt: number

  constructor(driver: Driver, id: TaskId, { sentAt }: NodeTask) {
    super()
    this.driver = driver
    this.id = id
    this.sentAt = Date.parse(sentAt)
  }
}

/** A VM does not show whether it has just had one of these, so only the task can say. */
const TRACELESS: readonly TaskKind[] = ['restart', 'reset', 'restore', 'roll_back', 'resize']

/** `unknown`: nothing of it is running any more, but what it did must be read from the VM. */
export type TaskEnd = 'succeeded' | 'unknown' | DriverError

/**
 * Sends a task that is already recorded, and keeps the record true meanwhile. That needs no lease:
 * whoever took the lease over is waiting to learn exactly this.
 */
export async function sendTask(
  { db, timing }: Services,
  serverId: number,
  { sender, sentAt }: NodeTask,
  entryId: number,
  send: () => Promise<TaskId | null>,
): Promise<TaskId | null> {
  async function amend(news: Partial<NodeTask> | null): Promise<void> {
    await db.query
      .updateTable('servers')
      .set({ node_task: news && sql<NodeTask>`node_task || ${json(news)}` })
      .where('id', '=', serverId)
      .where(sql<boolean>`node_task @> ${json({ sender, sentAt })}`)
      .execute()
  }
  async function settle(id: TaskId | null): Promise<void> {
    await amend(id === null ? null : { id })
    await settleTaskEntry(db, entryId, id)
  }
  const stillAwaited = (): Promise<void> => amend({ awaitedAt: new Date().toISOString() })

  const heartbeat = setInterval(
    () => void stillAwaited().catch(() => undefined),
    timing.lostRequest / 3,
  )
  const id = await send()
    .finally(() => clearInterval(heartbeat))
    .catch(async (error: unknown) => {
      await (hasFault(error, 'outcome_unknown') ? stillAwaited() : settle(null))
      throw error
    })
  await settle(id)
  return id
}

/** Throws `NotYet` until the task is known to have ended. */
export async function endOf(driver: Driver, task: NodeTask, lostAfterMs: number): Promise<TaskEnd> {
  const mayBeOnItsWay = task.id === null && Date.now() - Date.parse(task.awaitedAt) < lostAfterMs
  if (mayBeOnItsWay) throw new NotYet()
  const id = await idOf(driver, task)
  if (id === null) return 'unknown'
  const status = await driver.taskStatus(id).catch((error: unknown) => {
    // A refused question says nothing about the task.
    throw hasFault(error, 'refused') ? new DriverError('unreachable', error.message) : error
  })
  if (status.state === 'running') throw new TaskRunning(driver, id, task)
  // A task found by searching may be an earlier one, or another server's clone of the same template.
  const mayBeAnother = task.id === null && task.earlier === undefined
  const inDoubt = status.state === 'forgotten' || mayBeAnother
  if (inDoubt && isRepeatable(task.kind)) return 'unknown'
  return status.state === 'failed' ? status.error : 'succeeded'
}

/** The recorded id or, where the reply was lost, that of the node's newest matching task. */
export async function idOf(driver: Driver, task: NodeTask): Promise<TaskId | null> {
  if (task.id !== null) return task.id
  const since = new Date(Date.parse(task.sentAt) - CLOCK_SKEW_MS)
  const newest = await driver.findTask(task.kind, task.vmid, since)
  return newest === task.earlier ? null : newest
}

/** Asked before sending, so that a search after a lost reply can tell the new task from the last. */
export async function earlierTask(
  driver: Driver,
  kind: TaskKind,
  vmid: number,
): Promise<NodeTask['earlier']> {
  if (!TRACELESS.includes(kind)) return undefined
  return driver.findTask(kind, vmid, new Date(Date.now() - CLOCK_SKEW_MS))
}

/** A second restart would be felt, so in doubt that is not sent again. */
function isRepeatable(kind: TaskKind): boolean {
  return kind !== 'restart' && kind !== 'reset'
}
