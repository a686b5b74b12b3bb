import { type ChildProcess, spawn } from 'node:child_process'
import { once } from 'node:events'
import { appendFileSync } from 'node:fs'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { setTimeout as sleep } from 'node:timers/promises'
import * as v from 'valibot'
import type { Tally } from './tally.ts'

const BERTH = join(import.meta.dirname, '../../../scripts/bin.js')
const RESTART_MS = 500
/** A start may fail while the database is down, but not this often in a row. */
const MOST_FAILED_STARTS = 20

const LogLine = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({
    level: v.string(),
    msg: v.string(),
    revived: v.optional(v.number(), 0),
    err: v.optional(v.object({ type: v.optional(v.string()), message: v.string() })),
  }),
)

export interface ServiceOptions {
  name: string
  command: string[]
  env: Record<string, string>
  /** Gets its log. */
  folder: string
  tally: Tally
}

/** One process of the built `berth`, which is started again whenever it ends, as by systemd. */
export class Service {
  readonly name: string
  /** What it printed once it was ready. Null while it is not. */
  #greeting: string | null = null
  readonly #options: ServiceOptions
  readonly #supervising: Promise<void>
  #child: ChildProcess | undefined
  #isWanted = true
  #isDoomed = false

  constructor(options: ServiceOptions) {
    this.name = options.name
    this.#options = options
    this.#supervising = this.#supervise()
  }

  /** Null for a worker, and while it is down. */
  get url(): string | null {
    return /ready at (\S+)/.exec(this.#greeting ?? '')?.[1] ?? null
  }

  get pid(): number | undefined {
    return this.#child?.pid
  }

  async ready(): Promise<void> {
    while (this.#greeting === null) {
      if (!this.#isWanted) throw new Error(`${this.name} does not start.`)
      await sleep(100)
    }
  }

  kill(): void {
    this.#isDoomed = true
    this.#greeting = null
    this.#child?.kill('SIGKILL')
  }

  async freeze(milliseconds: number): Promise<void> {
    this.#child?.kill('SIGSTOP')
    await sleep(milliseconds)
    this.#child?.kill('SIGCONT')
  }

  async stop(signal: 'SIGTERM' | 'SIGKILL'): Promise<void> {
    this.#isWanted = false
    if (signal === 'SIGKILL') this.kill()
    else this.#child?.kill(signal)
    await this.#supervising
  }

  async #supervise(): Promise<void> {
    for (let failedStarts = 0; this.#isWanted; await sleep(RESTART_MS)) {
      const code = await this.#runOnce()
      const wasReady = this.#greeting !== null
      this.#greeting = null
      if (this.#isDoomed || (!this.#isWanted && code === 0)) continue
      failedStarts = wasReady ? 0 : failedStarts + 1
      if (wasReady) this.#find(`ended by itself, with status ${code}`)
      if (failedStarts === MOST_FAILED_STARTS) this.#isWanted = false
    }
  }

  async #runOnce(): Promise<number | null> {
    const { command, env } = this.#options
    const child = spawn(process.execPath, [BERTH, ...command], { env })
    this.#child = child
    this.#isDoomed = false
    const end = (): void => this.kill()
    process.once('exit', end)
    createInterface(child.stdout).on('line', (line) => {
      if (line.includes(' is ready') && !this.#isDoomed) this.#greeting = line
    })
    createInterface(child.stderr).on('line', (line) => this.#read(line))
    await once(child, 'close')
    process.off('exit', end)
    return child.exitCode
  }

  #read(line: string): void {
    const { folder, tally } = this.#options
    appendFileSync(join(folder, `${this.name}.log`), `${line}\n`)
    const parsed = v.safeParse(LogLine, line)
    if (!parsed.success) return
    const { level, msg, revived, err } = parsed.output
    tally.revived += revived
    // The queue has connections of its own, whose failures have no common name.
    const isOutage =
      err?.type === 'DatabaseUnavailable' ||
      (msg === 'the job queue failed' && /connect|ECONN|EPIPE|database system/i.test(line))
    if (level === 'error' && !isOutage) this.#find(`logged "${msg}": ${err?.message}`)
  }

  #find(what: string): void {
    this.#options.tally.findings.push(`The process ${this.name} ${what}.`)
  }
}
