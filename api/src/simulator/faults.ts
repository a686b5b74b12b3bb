import { makeCertificate } from './certificate.ts'
import { Refusal } from './refusal.ts'
import type { ApiServer } from './server.ts'
import type { Simulation } from './simulation.ts'
import type { TaskType } from './state.ts'
import { type RequestTrouble, Troubles } from './troubles.ts'

/** Puts an end to a fault. */
export type Mend = () => void

export interface ErrorReply {
  message: string
  /** 500 unless given. 595 is a node that could not forward the request. */
  status?: number
  errors?: Record<string, string>
  /** Whether the body repeats the reason phrase. By default it does on version 9 only. */
  withMessage?: boolean
  /** How many requests get it: one unless given. */
  times?: number
}

export interface HeldTask {
  /** Resolves once the node has started such a task. */
  started: Promise<void>
  release: Mend
}

/**
 * Ways to tell the node to fail. A `match` is tested against `METHOD /path`, so
 * `/^POST .*\/clone$/` picks clones. A restart mends all that is not on disk.
 */
export class Faults {
  readonly #simulation: Simulation
  readonly #server: ApiServer

  constructor(simulation: Simulation, server: ApiServer) {
    this.#simulation = simulation
    this.#server = server
  }

  /** Breaks every connection. Tasks carry on meanwhile. */
  goOffline(): Mend {
    this.#server.dropConnections()
    return this.#set('isOffline', true)
  }

  /** Breaks every connection, but stays in its cluster: other members still forward to it. */
  hideFromOutside(): Mend {
    this.#server.dropConnections()
    return this.#set('isHidden', true)
  }

  /** Once mended, the requests whose callers still wait are served. */
  hang(match = /./): Mend {
    const { promise: until, resolve } = deferred()
    const mend = this.#onRequests(match, Number.POSITIVE_INFINITY, { kind: 'hang', until })
    return () => {
      mend()
      resolve()
    }
  }

  /** Answers with an error, and does nothing. */
  refuse(match: RegExp, { message, status, errors, withMessage, times = 1 }: ErrorReply): Mend {
    const refusal = new Refusal(message, status, errors)
    return this.#onRequests(match, times, { kind: 'refuse', refusal, withMessage })
  }

  /** Carries out the next such request, then drops the connection or answers 596. */
  loseReply(match: RegExp, how: 'drop' | 596 = 'drop'): void {
    this.#onRequests(match, 1, { kind: 'lose_reply', how })
  }

  /** Every number in every reply. Some are text even without this. */
  spellNumbersAsText(): Mend {
    return this.#set('numbersAreText', true)
  }

  /** Leaves the fields of these names out of every reply. */
  omitFields(...names: string[]): Mend {
    return this.#set('omittedFields', names)
  }

  failNextTask(type: TaskType, exitStatus = 'unexpected status'): void {
    this.#troubles.tasks.add({ type, fate: exitStatus })
  }

  warnNextTask(type: TaskType): void {
    this.#troubles.tasks.add({ type, fate: 'WARNINGS: 1' })
  }

  /** `durationMs` is on the node's clock, whatever the pace. */
  slowNextTask(type: TaskType, durationMs: number): void {
    this.#troubles.tasks.add({ type, durationMs })
  }

  /** The task runs until it is released or cancelled. */
  holdNextTask(type: TaskType): HeldTask {
    const { tasks, heldTasks } = this.#troubles
    const { promise: started, resolve } = deferred()
    let held = ''
    const trouble = {
      type,
      onStart(upid: string): void {
        held = upid
        heldTasks.add(upid)
        resolve()
      },
    }
    tasks.add(trouble)
    const release = (): void => {
      this.#simulation.catchUp()
      tasks.delete(trouble)
      heldTasks.delete(held)
    }
    return { started, release }
  }

  /** Adds to the log of the newest task, as a hook script would. */
  printInTask(lines: readonly string[]): void {
    this.#simulation.state.tasks.at(-1)?.log.push(...lines)
  }

  /** Finished tasks become unknown, as when the node's task logs are cleared. */
  forgetTasks(): void {
    this.#simulation.catchUp()
    this.#simulation.state.tasks = this.#simulation.cluster.flatMap(({ tasks }) => tasks.running())
  }

  /** A lock in the VM's configuration that no task will ever lift. */
  stickLock(vmid: number, lock = 'backup'): Mend {
    this.#simulation.catchUp()
    this.#simulation.vm(vmid).config.lock = lock
    return () => {
      this.#simulation.catchUp()
      delete this.#simulation.findGuest(vmid)?.config.lock
    }
  }

  /** Writes to the VM wait for its file lock, and time out. */
  holdFileLock(vmid: number): Mend {
    this.#troubles.heldFileLocks.add(vmid)
    return () => void this.#troubles.heldFileLocks.delete(vmid)
  }

  loseQuorum(): Mend {
    return this.#set('hasQuorum', false)
  }

  fillStorage(): Mend {
    return this.#set('storage', 'full')
  }

  takeStorageOffline(): Mend {
    return this.#set('storage', 'offline')
  }

  breakBackupStorage(how: 'full' | 'offline'): Mend {
    return this.#set('backupStorage', how)
  }

  /** Someone else takes the next clone's VMID, and keeps it. */
  collideNextClone(when: 'at_once' | 'in_task'): void {
    this.#troubles.nextCloneCollides = when
  }

  /** Shutdowns and restarts run into their timeout. */
  ignoreShutdowns(): Mend {
    return this.#set('guestsIgnoreShutdown', true)
  }

  /** A change to a running VM's adapter is refused, yet stays pending. */
  failHotplug(): Mend {
    return this.#set('hotplugFails', true)
  }

  stopGuestAgents(): Mend {
    return this.#set('agentsAreDown', true)
  }

  fillIsoStorage(): Mend {
    return this.#set('isoStorageIsFull', true)
  }

  /** As if the file had been removed from its storage. */
  loseIso(fileName: string): Mend {
    return this.#set('lostIso', fileName)
  }

  /** As ZFS, which rolls back only to its newest snapshot, or raw files, which have none. */
  limitSnapshots(to: 'newest_only' | 'unsupported'): Mend {
    return this.#set('snapshots', to)
  }

  revokePrivileges(...privileges: string[]): Mend {
    const { revokedPrivileges } = this.#troubles
    for (const privilege of privileges) revokedPrivileges.add(privilege)
    return () => {
      for (const privilege of privileges) revokedPrivileges.delete(privilege)
    }
  }

  /** The node's `fingerprint` is the new one afterwards. */
  async changeCertificate(): Promise<void> {
    // Early as well, so that clients have seen their connections close before they are asked again.
    this.#server.dropConnections()
    this.#simulation.certificate = await makeCertificate()
    this.#simulation.save()
    this.#server.reloadCertificate()
  }

  get #troubles(): Troubles {
    return this.#simulation.troubles
  }

  /** Catches up first, so that the change does not reach back to tasks that were already due. */
  #set<Key extends keyof Troubles>(key: Key, value: Troubles[Key]): Mend {
    const healthy = new Troubles()[key]
    const assign = (next: Troubles[Key]): void => {
      this.#simulation.catchUp()
      this.#troubles[key] = next
    }
    assign(value)
    return () => assign(healthy)
  }

  #onRequests(match: RegExp, remaining: number, effect: RequestTrouble['effect']): Mend {
    const trouble = { match, remaining, effect }
    this.#troubles.requests.add(trouble)
    return () => void this.#troubles.requests.delete(trouble)
  }
}

function deferred(): { promise: Promise<void>; resolve: () => void } {
  let resolve = (): void => {}
  const promise = new Promise<void>((settle) => {
    resolve = settle
  })
  return { promise, resolve }
}
