import { Consoles } from './consoles/consoles.ts'
import type { Member } from './members.ts'
import { Refusal } from './refusal.ts'
import { noteRuns } from './runs.ts'
import { type Guest, type State, saveState } from './state.ts'
import { TaskRunner, type Workers } from './task-runner.ts'
import { Troubles } from './troubles.ts'
import { type Usage, usageOf } from './usage.ts'

const STATISTICS_INTERVAL_MS = 10_000

export interface Settings {
  directory: string | null
  version: 8 | 9
  pace: number
  now: () => number
  savesOnlyAtClose: boolean
}

/**
 * The node's whole world. It has no timers: whoever is about to look at it or change it calls
 * `catchUp` first, which plays out all that was due since. So a restart and an injected clock
 * need no handling of their own.
 */
export class Simulation {
  readonly state: State
  readonly settings: Settings
  readonly member: Member
  /** Every member's, this one's included. */
  readonly cluster: Simulation[]
  readonly tasks: TaskRunner
  readonly troubles = new Troubles()
  readonly consoles: Consoles = new Consoles(this)
  #isClosed = false
  /** What the cluster last heard of each guest, by VMID. */
  statistics = { at: Number.NEGATIVE_INFINITY, guests: new Map<number, Usage>() }

  constructor(
    state: State,
    settings: Settings,
    workers: Workers,
    member: Member,
    cluster: Simulation[],
  ) {
    this.member = member
    this.cluster = cluster
    this.state = state
    this.settings = settings
    this.tasks = new TaskRunner(this, workers)
  }

  get name(): string {
    return this.member.name
  }

  get certificate(): State['certificate'] {
    return this.state.peerCertificates[this.name] ?? this.state.certificate
  }

  set certificate(next: State['certificate']) {
    if (this === this.cluster[0]) this.state.certificate = next
    else this.state.peerCertificates[this.name] = next
  }

  now(): number {
    return this.settings.now()
  }

  paced(lifelikeMs: number): number {
    return lifelikeMs * this.settings.pace
  }

  save(): void {
    // A request that was still waiting must not overwrite the state of the node's next run.
    if (this.#isClosed || this.settings.savesOnlyAtClose) return
    saveState(this.settings.directory, this.state)
  }

  close(): void {
    const { directory, savesOnlyAtClose } = this.settings
    if (savesOnlyAtClose && !this.#isClosed) saveState(directory, this.state)
    this.#isClosed = true
  }

  catchUp(): void {
    for (const member of this.cluster) member.#playOut()
  }

  #playOut(): void {
    const now = this.now()
    noteRuns(this.state, now)
    const interval = Math.max(1, Math.round(this.paced(STATISTICS_INTERVAL_MS)))
    const at = Math.floor(now / interval) * interval
    if (at > this.statistics.at) {
      this.tasks.endThoseDue(at)
      const guests = new Map(this.state.guests.map((guest) => [guest.vmid, usageOf(guest, at)]))
      this.statistics = { at, guests }
    }
    this.tasks.endThoseDue(now)
  }

  /** Any guest in the cluster. */
  findGuest(vmid: number): Guest | undefined {
    return this.state.guests.find((guest) => guest.vmid === vmid)
  }

  removeGuest(vmid: number): void {
    this.state.guests = this.state.guests.filter((guest) => guest.vmid !== vmid)
  }

  /** A container or another node's VM gets the same answer as a VM that never was. */
  vm(vmid: number): Guest {
    const guest = this.findGuest(vmid)
    if (guest?.type === 'qemu' && guest.node === this.name) return guest
    throw new Refusal(
      `Configuration file 'nodes/${this.name}/qemu-server/${vmid}.conf' does not exist`,
    )
  }

  unlockedVm(vmid: number): Guest {
    const vm = this.vm(vmid)
    if (vm.config.lock) throw new Refusal(`VM is locked (${vm.config.lock})`)
    return vm
  }

  can(privilege: string): boolean {
    return !this.cluster.some(({ troubles }) => troubles.revokedPrivileges.has(privilege))
  }

  require(path: string, privilege: string): void {
    if (!this.can(privilege)) {
      throw new Refusal(`Permission check failed (${path}, ${privilege})`, 403)
    }
  }

  requireQuorum(): void {
    if (!this.troubles.hasQuorum) throw new Refusal('cluster not ready - no quorum?')
  }
}
