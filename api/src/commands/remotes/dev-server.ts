import { type ChildProcess, spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, readFileSync, unwatchFile, watchFile } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname, join, resolve } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { HOST_MANIFEST, parseJson, REMOTE_MANIFEST } from '@berth/build/manifest'
import * as v from 'valibot'
import { freePort } from '../../system/free-port.ts'
import { StartupError } from '../../startup-error.ts'

const POLL_MS = 200
const RELATIVE_IMPORT = /from\s+['"](\.{1,2}\/[^'"]+\.\w+)['"]/g

const named = v.object({ declaration: v.object({ name: v.string() }) })

/** `rspack serve` in one app's folder. It restarts on a change to what rspack reads only once. */
export class DevServer {
  readonly folder: string
  readonly #config: string
  readonly #rspack: string
  readonly #onDeath: () => void
  readonly #watched = new Set<string>()
  #port = 0
  #child: ChildProcess | undefined
  #exit: Promise<unknown> = Promise.resolve()
  #launched = Promise.resolve(false)
  #stopped = false

  constructor(folder: string, onDeath: () => void) {
    this.folder = resolve(folder)
    this.#config = configIn(this.folder)
    this.#rspack = rspackFor(this.#config)
    this.#onDeath = onDeath
  }

  get origin(): string {
    return `http://127.0.0.1:${this.#port}`
  }

  /** Gives the app's name, once its first build is done. */
  async start(): Promise<string> {
    this.#port = await freePort()
    this.#launched = this.#launch()
    if (!(await this.#answers())) {
      throw new StartupError(`The development server in ${this.folder} did not start.`)
    }
    const remote = await fetch(`${this.origin}/${REMOTE_MANIFEST}`)
    if (remote.ok) return parseJson(named, await remote.text(), remote.url).declaration.name
    if ((await fetch(`${this.origin}/${HOST_MANIFEST}`, { method: 'HEAD' })).ok) return 'host'
    throw new StartupError(`${this.#config} does not build a remote: use remoteConfig().`)
  }

  async stop(): Promise<void> {
    this.#stopped = true
    for (const file of this.#watched) unwatchFile(file, this.#onEdit)
    await this.#endChild()
  }

  /** Tells whether it came to answer. */
  async #launch(): Promise<boolean> {
    if (this.#stopped) return false
    for (const file of withImports(this.#config)) {
      if (!this.#watched.has(file)) watchFile(file, { interval: POLL_MS }, this.#onEdit)
      this.#watched.add(file)
    }
    const child = spawn(process.execPath, [this.#rspack, 'serve', '--port', String(this.#port)], {
      cwd: this.folder,
      env: { ...process.env, NODE_ENV: 'development' },
      stdio: ['ignore', 'inherit', 'inherit'],
    })
    this.#child = child
    // A crash or process.exit() skips `stop`.
    const kill = (): boolean => child.kill('SIGKILL')
    process.once('exit', kill)
    let answered = false
    child.once('exit', (_code, signal) => {
      process.off('exit', kill)
      if (this.#child !== child) return
      this.#child = undefined
      // One that gives up before it answers has a mistake in its declaration.
      if (answered || signal) this.#onDeath()
    })
    while (!answered && this.#child === child) {
      await setTimeout(POLL_MS)
      answered = await fetch(this.origin, { method: 'HEAD' }).then(Boolean, () => false)
    }
    return answered
  }

  /** The outcome of the last launch, however many edits overtake it. */
  async #answers(): Promise<boolean> {
    const launched = this.#launched
    const answered = await launched
    return launched === this.#launched ? answered : this.#answers()
  }

  readonly #onEdit = (): void => {
    const launched: Promise<boolean> = this.#endChild().then(async () => {
      const answered = launched === this.#launched && (await this.#launch())
      if (!answered && launched === this.#launched && !this.#stopped) {
        process.stderr.write(
          `Fix the declaration in ${this.folder}, and its server starts again.\n`,
        )
      }
      return answered
    })
    this.#launched = launched
  }

  /** Nothing is lost by a kill, whereas a clean exit waits for open pages and a running build. */
  #endChild(): Promise<unknown> {
    const child = this.#child
    this.#child = undefined
    if (child?.kill('SIGKILL')) this.#exit = once(child, 'exit')
    return this.#exit
  }
}

function configIn(folder: string): string {
  if (!existsSync(folder)) throw new StartupError(`There is no folder ${folder}.`)
  const config = ['ts', 'js', 'mts', 'mjs']
    .map((ending) => join(folder, `rspack.config.${ending}`))
    .find((file) => existsSync(file))
  if (config) return config
  throw new StartupError(`${folder} has no rspack.config.ts. Name a remote's folder.`)
}

function rspackFor(config: string): string {
  try {
    const manifest = createRequire(config).resolve('@rspack/cli/package.json')
    return join(dirname(manifest), 'bin', 'rspack.js')
  } catch {
    throw new StartupError(
      `@rspack/cli is not installed in ${dirname(config)}. Run npm install there.`,
    )
  }
}

/** A file and those that it imports by path, such as the declaration and its palette. */
function withImports(entry: string): Set<string> {
  const files = new Set([entry])
  for (const file of files) {
    const text = existsSync(file) ? readFileSync(file, 'utf8') : ''
    for (const [, path = ''] of text.matchAll(RELATIVE_IMPORT))
      files.add(resolve(dirname(file), path))
  }
  return files
}
