import type { Refusal } from './refusal.ts'
import type { TaskType } from './state.ts'

export interface RequestTrouble {
  /** Tested against `METHOD /path`, such as `POST /nodes/simulated/qemu/9000/clone`. */
  match: RegExp
  remaining: number
  effect:
    | { kind: 'hang'; until: Promise<void> }
    | { kind: 'refuse'; refusal: Refusal; withMessage: boolean | undefined }
    | { kind: 'lose_reply'; how: 'drop' | 596 }
}

export interface TaskTrouble {
  type: TaskType
  fate?: string
  durationMs?: number
  onStart?: (upid: string) => void
}

/** What is wrong with the node right now. `Faults` writes it; a restart forgets it. */
export class Troubles {
  isOffline = false
  isHidden = false
  hasQuorum = true
  storage: 'available' | 'full' | 'offline' = 'available'
  backupStorage: 'available' | 'full' | 'offline' = 'available'
  guestsIgnoreShutdown = false
  hotplugFails = false
  snapshots: 'supported' | 'newest_only' | 'unsupported' = 'supported'
  agentsAreDown = false
  isoStorageIsFull = false
  numbersAreText = false
  omittedFields: readonly string[] = []
  lostIso: string | null = null
  nextCloneCollides: 'at_once' | 'in_task' | null = null
  readonly revokedPrivileges = new Set<string>()
  readonly heldFileLocks = new Set<number>()
  readonly heldTasks = new Set<string>()
  readonly requests = new Set<RequestTrouble>()
  readonly tasks = new Set<TaskTrouble>()

  /** Every reply goes through this. */
  jsonOf(body: object): string {
    if (this.omittedFields.length === 0 && !this.numbersAreText) return JSON.stringify(body)
    return JSON.stringify(body, (field, value: unknown) => {
      if (this.omittedFields.includes(field)) return undefined
      return this.numbersAreText && typeof value === 'number' ? String(value) : value
    })
  }

  takeForRequest(line: string): RequestTrouble['effect'] | undefined {
    const trouble = [...this.requests].find(({ match }) => line.search(match) >= 0)
    if (trouble && --trouble.remaining <= 0) this.requests.delete(trouble)
    return trouble?.effect
  }

  takeForTask(type: TaskType): TaskTrouble | undefined {
    const trouble = [...this.tasks].find((candidate) => candidate.type === type)
    if (trouble) this.tasks.delete(trouble)
    return trouble
  }
}
