import { type ChildProcess, spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { copyEmptyDatabase } from './empty-database.ts'

export const CHECKOUT = join(import.meta.dirname, '..', '..')
export const ADMIN = { email: 'admin@example.com', password: 'first admin password' }

/** This process's variables, but for those that would configure Berth. */
export function withoutSettings() {
  const kept = Object.entries(process.env).filter(([name]) => !/^(BERTH|AWS)_/.test(name))
  return Object.fromEntries(kept)
}

export interface PanelOptions {
  /** The `berth` command; by default the checkout's. */
  bin?: string
  /** By default a new folder, removed with the panel. */
  dataDir?: string
  env?: Record<string, string>
  /** False for an empty panel, without the demo's node and data. */
  demo?: boolean
  /** Runs it as production does, for a benchmark. */
  optimised?: boolean
}

/** A built `berth serve --demo`, in a process of its own. */
export class Panel {
  readonly dataDir: string
  /** Without a trailing slash. It stays the same across restarts. */
  url = ''
  stdout = ''
  /** What it wrote to stderr. */
  log = ''
  readonly #options: PanelOptions
  #process: ChildProcess | undefined

  constructor(options: PanelOptions = {}) {
    this.#options = options
    this.dataDir = options.dataDir ?? mkdtempSync(join(tmpdir(), 'berth-data-'))
    // An installed package must show that it can make its own.
    // A benchmark runs without the global set-up, which makes the original.
    if (!options.dataDir && !options.optimised && !options.bin?.includes('node_modules'))
      copyEmptyDatabase(this.dataDir)
  }

  /** Rejects with the panel's log if it exits before it is ready. */
  async start(): Promise<void> {
    const { bin = join(CHECKOUT, 'scripts/bin.js'), env, optimised, demo = true } = this.#options
    // Optimising the embedded database's WebAssembly would cost more than a test can gain.
    const flags = optimised ? [] : ['--liftoff-only']
    const command = demo ? ['serve', '--demo'] : ['serve']
    const child = spawn(process.execPath, [...flags, bin, ...command], {
      cwd: tmpdir(),
      env: {
        ...withoutSettings(),
        BERTH_DATA_DIR: this.dataDir,
        BERTH_PORT: this.url === '' ? '0' : new URL(this.url).port,
        BERTH_ADMIN_EMAIL: ADMIN.email,
        BERTH_ADMIN_PASSWORD: ADMIN.password,
        BERTH_DEMO_SPEED: '20',
        BERTH_SURVEY_SECONDS: '2',
        BERTH_WEBHOOK_SUBNETS: '127.0.0.1',
        ...env,
      },
    })
    this.#process = child
    this.stdout = ''
    child.stderr.on('data', (chunk) => (this.log += String(chunk)))
    this.url = await new Promise((resolve, reject) => {
      child.stdout.on('data', (chunk) => {
        this.stdout += String(chunk)
        const url = /Berth is ready at (\S+?)\/?\n/.exec(this.stdout)?.[1]
        if (url) resolve(url)
      })
      child.once('close', (code) => reject(new Error(`Berth exited with ${code}:\n${this.log}`)))
    })
  }

  /** Gives the exit code, which is null after `SIGKILL`. */
  async stop(signal: NodeJS.Signals = 'SIGTERM'): Promise<number | null> {
    const child = this.#process
    if (child?.kill(signal)) await once(child, 'exit')
    return child?.exitCode ?? null
  }

  async kill(): Promise<void> {
    await this.stop('SIGKILL')
  }

  async restart(): Promise<void> {
    await this.stop()
    await this.start()
  }

  async dispose(): Promise<void> {
    await this.stop()
    if (!this.#options.dataDir) rmSync(this.dataDir, { recursive: true, force: true })
  }
}
