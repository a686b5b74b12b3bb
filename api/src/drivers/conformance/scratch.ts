import { messageOf } from '../../errors.ts'
import { NoConsole } from '../consoles.ts'
import { hasFault, type MachineRef, type TaskId } from '../driver.ts'
import type { Bench } from './bench.ts'
import { NotRun } from './check.ts'
import { Leftovers, type Leftover } from './leftovers.ts'
import { guestOf, hardwareOn } from './machines.ts'
import type { GuestSession, Template } from './rig.ts'
import { serialGuest } from './serial-guest.ts'
import { gaveUpOn, lookFor } from './waiting.ts'

const STAGES = {
  made: 'The scratch VM could not be made',
  started: 'The scratch VM could not be started',
  entered: 'Nobody could sign in to the guest',
}

/** A VM that the checks share. It is made, started and entered only when one asks for that. */
export class Scratch {
  readonly template: Template
  /** What the guest is told. A check that changes its password does so here too. */
  readonly settings: ReturnType<typeof guestOf>
  readonly made = new Leftovers()

  readonly #bench: Bench
  /** Null once a stage has worked, else why it never has. */
  readonly #stages = new Map<keyof typeof STAGES, string | null>()
  #machine: MachineRef | null = null

  constructor(bench: Bench, template: Template) {
    this.#bench = bench
    this.template = template
    this.settings = guestOf(template)
  }

  /** Whether it runs or not. */
  async existing(): Promise<MachineRef> {
    this.#machine ??= await this.#stage('made', async () => {
      const { driver, rig } = this.#bench
      const machine = await this.#bench.clone(this.template, { leftovers: this.made })
      await driver.setHardware(machine, hardwareOn(rig))
      await driver.setGuest(machine, this.settings)
      return machine
    })
    return this.#machine
  }

  async stopped(): Promise<MachineRef> {
    const machine = await this.existing()
    await this.#power(machine, 'kill')
    return machine
  }

  /** Its guest may still be booting. */
  async running(): Promise<MachineRef> {
    const machine = await this.existing()
    await this.#stage('started', () => this.#power(machine, 'start'))
    return machine
  }

  /** Signs in to its guest, once that has booted. */
  async inside<T>(work: (session: GuestSession) => Promise<T>): Promise<T> {
    const machine = await this.running()
    return this.#stage('entered', () => this.signIn(machine, this.settings)).then((session) =>
      work(session).finally(() => session.close()),
    )
  }

  /** Waits for that. False where there is no way in to see it. */
  hasBooted(): Promise<boolean> {
    return this.inside(() => Promise.resolve(true)).catch((error: unknown) => {
      if (error instanceof NotRun) return false
      throw error
    })
  }

  /** Also for another VM than the scratch one. */
  async signIn(
    machine: MachineRef,
    { loginUser, password }: Scratch['settings'],
  ): Promise<GuestSession> {
    const { driver, rig, signal } = this.#bench
    const access = rig.guestAccess ?? serialGuest(driver, rig.patience.bootMs, signal)
    return access.signIn(machine, loginUser, password).catch((error: unknown) => {
      if (!(error instanceof NoConsole) || error.reason === 'stopped') throw error
      throw new NotRun(`It needs the serial console. ${error.message}`)
    })
  }

  /**
   * For a task that asks the guest to shut down, which one that is still booting does not hear.
   * Where there is no way in to see that it has booted, it is asked until it does.
   */
  async politely(ask: () => Promise<TaskId>, hasBooted: boolean): Promise<void> {
    const { rig, signal } = this.#bench
    const attempt = (): Promise<TaskId | null> =>
      ask().catch((error: unknown) => {
        if (!hasBooted && hasFault(error, 'guest_unresponsive')) return null
        throw error
      })
    if (await lookFor(attempt, rig.patience.bootMs, signal)) return
    throw gaveUpOn('the guest to heed a request to shut down', rig.patience.bootMs)
  }

  /** The next check that asks gets a new one. Gives what could not be removed. */
  discard(): Promise<Leftover[]> {
    this.#machine = null
    return this.made.removeAll()
  }

  async #power(machine: MachineRef, action: 'start' | 'kill'): Promise<void> {
    const task = await this.#bench.driver.power(machine, action)
    if (task) await this.#bench.tasks.finish(action, task)
  }

  /** What has never worked fails the first check that needs it, and the others are not run. */
  async #stage<T>(stage: keyof typeof STAGES, reach: () => Promise<T>): Promise<T> {
    const obstacle = this.#stages.get(stage)
    if (obstacle) throw new NotRun(obstacle)
    try {
      const reached = await reach()
      this.#stages.set(stage, null)
      return reached
    } catch (error) {
      const reason = error instanceof NotRun ? messageOf(error) : `${STAGES[stage]}.`
      if (obstacle === undefined) this.#stages.set(stage, reason)
      throw error
    }
  }
}
