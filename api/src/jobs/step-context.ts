import { json } from '../database/database.ts'
import type { Driver, MachineRef, TaskId, TaskKind } from '../drivers/driver.ts'
import { announce, serverChange } from '../features/events/changes.ts'
import { machineOf } from '../features/servers/machine-ref.ts'
import {
  type ServerChanges,
  type ServerRow,
  saveServer,
  serverRow,
} from '../features/servers/store.ts'
import type { Services } from '../services.ts'
import { NotYet, StepFailure } from './job.ts'
import type { Lease } from './lease.ts'
import { earlierTask, endOf, idOf, sendTask, type TaskEnd, TaskRunning } from './node-tasks.ts'
import type { OperationRow } from './operations.ts'
import { addTaskEntry } from './task-history.ts'
import type { TurnDrivers } from './turn-drivers.ts'
import { CANCELLED } from './verdict.ts'

/** Stopped midway, these leave the VM under a lock that only the node's root can lift. */
const NEVER_STOPPED: readonly TaskKind[] = ['roll_back', 'remove_snapshot']

/** What a step acts through, for one attempt. Every write by it checks the lease first. */
export class StepContext {
  readonly services: Services
  readonly server: ServerRow
  readonly #lease: Lease
  readonly #drivers: TurnDrivers
  readonly #operation: OperationRow
  #lastTaskEnd: TaskEnd = 'unknown'

  constructor(
    services: Services,
    lease: Lease,
    drivers: TurnDrivers,
    operation: OperationRow,
    server: ServerRow,
  ) {
    this.services = services
    this.server = server
    this.#lease = lease
    this.#drivers = drivers
    this.#operation = operation
  }

  get machine(): MachineRef {
    return machineOf(this.services.installation, this.server)
  }

  /** Null in an operation that was started without one. */
  get secret(): string | null {
    const sealed = this.#operation.sealed_secret
    return sealed === null ? null : this.services.installation.vault.open(sealed)
  }

  driver(): Promise<Driver> {
    return this.#drivers.forNode(this.server.node_id)
  }

  /** `changes` may be a function, which then runs in the same transaction. */
  async save(changes: ServerChanges | (() => Promise<ServerChanges>)): Promise<void> {
    if (typeof changes !== 'function') await this.#lease.save({}, changes)
    else
      await this.commit(async () => saveServer(this.services.db, this.server.id, await changes()))
  }

  /** For a change to other tables than the server's. */
  async commit(work: () => Promise<void>): Promise<void> {
    await this.#lease.commit({}, work)
  }

  /** For a write that the node finishes before it replies, and that is safe to repeat. */
  async write(send: (driver: Driver) => Promise<void>): Promise<void> {
    const driver = await this.driver()
    await this.#lease.renew()
    await send(driver)
  }

  /** For a driver to call before each of many writes. It throws if the lease is lost. */
  async keepLease(): Promise<void> {
    await this.#lease.renew()
  }

  /** Whether this step sent such a task in an earlier attempt, and it succeeded. */
  hasDone(kind: TaskKind): boolean {
    return this.#endOfOwn(kind) === 'succeeded'
  }

  /** As `hasDone`, whether the task succeeded or failed. */
  hasTried(kind: TaskKind): boolean {
    return this.#endOfOwn(kind) !== 'unknown'
  }

  /** Sends a write that becomes a task, and returns in the later attempt that finds it succeeded. */
  async runTask(
    kind: TaskKind,
    send: (driver: Driver) => Promise<TaskId | null>,
    filedUnder = this.server.vmid,
  ): Promise<void> {
    const end = this.#endOfOwn(kind)
    if (end === 'succeeded') return
    if (end !== 'unknown') {
      await this.save({ node_task: null })
      throw end
    }
    if (this.#isCancelled) throw new StepFailure(CANCELLED)
    // Past the deadline, the operation is about to be reported as failed.
    if (this.#operation.deadline_at <= new Date()) throw new NotYet()

    const driver = await this.driver()
    const earlier = await earlierTask(driver, kind, filedUnder)
    const now = new Date().toISOString()
    const task = {
      sender: this.#sender,
      kind,
      vmid: filedUnder,
      sentAt: now,
      awaitedAt: now,
      id: null,
      earlier,
    }
    const { db } = this.services
    let entryId = 0
    await this.save(async () => {
      entryId = await addTaskEntry(db, this.#operation, this.server.node_id)
      return { node_task: json(task) }
    })
    const id = await sendTask(this.services, this.server.id, task, entryId, () => send(driver))
    if (id === null) return
    await announce(db, serverChange(this.server, 'operation'))
    throw new TaskRunning(driver, id, task)
  }

  /**
   * Fails the step of an operation that an admin has cancelled. A step whose task got through first
   * is finished instead, or Berth's records would not match the node.
   */
  stopIfCancelled(): void {
    const last = this.server.node_task
    if (this.#isCancelled && !(last && this.hasDone(last.kind))) throw new StepFailure(CANCELLED)
  }

  /** Before any step: nothing is written while the last task, whoever sent it, may be running. */
  async awaitLastTask(interrupted: readonly TaskKind[]): Promise<void> {
    const task = this.server.node_task
    if (!task) return
    try {
      this.#lastTaskEnd = await endOf(await this.driver(), task, this.services.timing.lostRequest)
    } catch (error) {
      const { id, cancelled_by } = this.#operation
      const isCancelled = cancelled_by !== null && !task.sender.startsWith(`${id}/undoing/`)
      const isUnwanted = isCancelled || interrupted.includes(task.kind)
      if (error instanceof NotYet && isUnwanted) await this.cancelLastTask()
      throw error
    }
  }

  async cancelLastTask(): Promise<void> {
    const task = (await serverRow(this.services.db, this.server.id)).node_task
    // A clone that has to be searched for may be another server's, made from the same template.
    if (!task || (task.id === null && task.kind === 'clone')) return
    if (NEVER_STOPPED.includes(task.kind)) return
    const id = await idOf(await this.driver(), task)
    if (id !== null) await this.write((driver) => driver.cancelTask(id))
  }

  /** Never while undoing, which a cancellation needs as a failure does. */
  get #isCancelled(): boolean {
    return this.#operation.cancelled_by !== null && this.#operation.state === 'running'
  }

  get #sender(): string {
    const { id, state, position } = this.#operation
    return `${id}/${state}/${position}`
  }

  #endOfOwn(kind: TaskKind): TaskEnd {
    const last = this.server.node_task
    return last?.sender === this.#sender && last.kind === kind ? this.#lastTaskEnd : 'unknown'
  }
}
