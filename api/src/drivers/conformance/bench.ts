import { randomUUID } from 'node:crypto'
import type { ConsoleKind } from '../consoles.ts'
import { type Driver, hasFault, type MachineRef, type TaskId } from '../driver.ts'
import type { Feature } from '../limitations.ts'
import { assertSame } from './assertions.ts'
import { Lacking, Unsupported } from './check.ts'
import { type Leftover, Leftovers } from './leftovers.ts'
import { HOSTNAME, refTo, removeMachine } from './machines.ts'
import { type Abilities, type Hold, type Rig, type Template } from './rig.ts'
import { Scratch } from './scratch.ts'
import { Tasks } from './tasks.ts'
import { Transcript } from './transcript.ts'
import { gaveUpOn, lookFor } from './waiting.ts'

export interface Site {
  driver: Driver
  tasks: Tasks
}

/** What the checks of one run work with. It knows all that they have put on the node. */
export class Bench implements Site {
  readonly rig: Rig
  readonly signal: AbortSignal
  readonly driver: Driver
  readonly tasks: Tasks
  /** For checks that need a VM. */
  readonly scratch: Scratch
  /** For those that need a system to boot in it. Unless the rig has a blank template, it is the same. */
  readonly guest: Scratch
  /** Removed when the check ends. */
  readonly leftovers = new Leftovers()

  /** No panel has it, so none takes the suite's VMs for its own. */
  readonly #installationId = randomUUID()
  readonly #sites: [Site, Site?]

  constructor(rig: Rig, signal: AbortSignal = new AbortController().signal) {
    this.rig = rig
    this.signal = signal
    const siteOf = (driver: Driver): Site => ({
      driver,
      tasks: new Tasks(driver, rig.patience.taskMs, signal),
    })
    const home = siteOf(rig.connect())
    const { secondNode } = rig.abilities
    this.#sites = secondNode ? [home, siteOf(secondNode.connect())] : [home]
    this.driver = home.driver
    this.tasks = home.tasks
    this.guest = new Scratch(this, rig.templates[0])
    this.scratch = rig.blankTemplate ? new Scratch(this, rig.blankTemplate) : this.guest
  }

  need<Name extends keyof Abilities>(name: Name): NonNullable<Rig['abilities'][Name]> {
    const ability = this.rig.abilities[name]
    if (!ability) throw new Lacking(name)
    return ability
  }

  secondNode(): Site {
    const [, site] = this.#sites
    if (!site) throw new Lacking('secondNode')
    return site
  }

  /** Where the node declares the limitation, the check ends after `assertDeclared`. */
  async unlessLimited(feature: Feature, assertDeclared: () => Promise<void>): Promise<void> {
    const limitation = (await this.driver.limitations()).find((each) => each.feature === feature)
    if (!limitation) return
    await assertDeclared()
    throw new Unsupported(feature, limitation.reason)
  }

  async until<T>(what: string, look: () => Promise<T | false | null | undefined>): Promise<T> {
    const { bootMs } = this.rig.patience
    const found = await lookFor(look, bootMs, this.signal)
    if (found === null) throw gaveUpOn(what, bootMs)
    return found
  }

  async untilHeld(hold: Hold, task: TaskId): Promise<void> {
    await this.until('the task to get under way', async () => {
      if (await hold.isReached()) return true
      const status = await this.driver.taskStatus(task)
      if (status.state === 'failed') throw status.error
      assertSame('The task that was to be held', status.state, 'running')
      return false
    })
  }

  async freeVmid(): Promise<number> {
    for (let vmid = this.rig.firstVmid; ; vmid++) {
      const answers = await Promise.all(this.#everySite().map(({ driver }) => isFree(driver, vmid)))
      if (answers.every(Boolean)) return vmid
    }
  }

  /** Names a VM that is yet to be made, and sees to its removal. */
  async reserve({ leftovers = this.leftovers } = {}): Promise<MachineRef> {
    const machine = refTo(await this.freeVmid(), this.#installationId)
    leftovers.add(`VM ${machine.vmid}`, async () => {
      for (const site of this.#everySite()) {
        await removeMachine(site, machine)
      }
    })
    return machine
  }

  async clone(template: Template, options?: { leftovers: Leftovers }): Promise<MachineRef> {
    const machine = await this.reserve(options)
    await this.tasks.finish('clone', this.driver.clone(template.vmid, machine, HOSTNAME))
    return machine
  }

  /** Gives the VMID of a running VM that Berth never marked. */
  async foreignMachine(): Promise<number> {
    const machines = this.need('foreignMachines')
    const vmid = await this.freeVmid()
    await machines.addRunning(vmid)
    this.leftovers.add(`VM ${vmid}`, () => machines.remove(vmid))
    return vmid
  }

  async watch(machine: MachineRef, kind: ConsoleKind, driver = this.driver): Promise<Transcript> {
    const console = await driver.consoles.open(machine, kind)
    this.leftovers.add(`a ${kind} console`, () => Promise.resolve(console.close()))
    return new Transcript(console, this.signal)
  }

  async assertUntouched(vmid: number, attempts: () => Promise<void>): Promise<void> {
    const state = (): Promise<unknown> => this.rig.dump?.() ?? this.driver.adoption.describe(vmid)
    const before = await state()
    await attempts()
    assertSame('The node afterwards', await state(), before)
  }

  /** After each check. Gives what could not be removed. */
  async tidy(): Promise<Leftover[]> {
    // A task that cannot be ended shows in what it keeps from being removed.
    await Promise.allSettled(this.#everySite().map(({ tasks }) => tasks.endAll()))
    return this.leftovers.removeAll()
  }

  /** The next check gets new VMs. Gives what could not be removed. */
  async discard(): Promise<Leftover[]> {
    const vms = [...new Set([this.scratch, this.guest])]
    return (await Promise.all(vms.map((vm) => vm.discard()))).flat()
  }

  /** Gives what could not be removed. */
  async close(): Promise<Leftover[]> {
    const remaining = [...(await this.tidy()), ...(await this.discard())]
    await Promise.all(this.#everySite().map(({ driver }) => driver.close()))
    return remaining
  }

  /** What `close` has yet to remove. */
  unremoved(): string[] {
    const lists = new Set([this.leftovers, this.scratch.made, this.guest.made])
    return [...lists].flatMap((list) => list.names())
  }

  #everySite(): Site[] {
    return this.#sites.filter((site) => site !== undefined)
  }
}

function isFree(driver: Driver, vmid: number): Promise<boolean> {
  return driver.inspect(vmid).then(
    (found) => found === null,
    (error: unknown) => {
      if (hasFault(error, 'wrong_machine')) return false
      throw error
    },
  )
}
