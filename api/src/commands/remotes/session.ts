import { mkdir } from 'node:fs/promises'
import { Environments, type Platform, Refusal, readPlatform, Store } from '@berth/deploy'
import { type Context, FailedChecks } from '@berth/deploy/operations'
import { type Command, Option } from 'commander'
import { StartupError } from '../../startup-error.ts'
import { readStoreSettings, type StoreSettings } from '../../store-settings.ts'
import { packageRoot } from '../../web/package-root.ts'
import type { Surroundings } from '../surroundings.ts'
import { name, place } from './arguments.ts'
import { printable, type Report } from './output.ts'

/** The options that several commands share. */
export interface Options {
  store?: string
  json?: true
  env?: string
  berth?: string
}

export const envOption = (): Option =>
  new Option('-e, --env <name>', 'the environment (default: BERTH_ENVIRONMENT)').argParser(name)

export const berthOption = (): Option =>
  new Option(
    '--berth <folder|address>',
    'check against this install or running panel, not the Berth that runs the command',
  ).argParser(place)

export function storeCommand(group: Command, usage: string, description: string): Command {
  return group
    .command(usage)
    .description(description)
    .option(
      '--store <folder|s3://…>',
      'the store (default: BERTH_STORE, or the data folder)',
      place,
    )
    .option('--json', 'print the result as JSON')
}

/** One run of a command: its store, its environment, and the Berth that it checks against. */
export class Session implements Context {
  readonly store: Store
  readonly environments: Environments
  /** Null if neither the option nor the setting names one. */
  readonly environment: string | null
  readonly #settings: StoreSettings
  readonly #berthPlace: string
  #berth: Promise<Platform> | undefined

  constructor(variables: NodeJS.ProcessEnv, options: Options) {
    this.#settings = readStoreSettings({
      ...variables,
      ...(options.store !== undefined && { BERTH_STORE: options.store }),
      ...(options.env !== undefined && { BERTH_ENVIRONMENT: options.env }),
    })
    this.store = new Store(this.#settings.bucket)
    this.environments = new Environments(this.#settings.bucket)
    this.environment = this.#settings.environment
    this.#berthPlace = options.berth ?? packageRoot
  }

  berth(): Promise<Platform> {
    return (this.#berth ??= readPlatform(this.#berthPlace))
  }

  async requireEnvironment(): Promise<string> {
    if (this.environment !== null) return this.environment
    const known = (await this.environments.names()).join(', ') || 'none yet'
    throw new Refusal(
      `Name an environment with --env or BERTH_ENVIRONMENT. The store has: ${known}.`,
    )
  }

  /** A data folder will hold the panel's key, so it is private even if a command makes it first. */
  async prepareToWrite(): Promise<void> {
    const { bucket, dataDir } = this.#settings
    if (bucket.address === dataDir) await mkdir(dataDir, { recursive: true, mode: 0o700 })
  }
}

/** Runs a command's work and prints its report. A pipeline gets JSON for a refusal too. */
export async function report(
  surroundings: Surroundings,
  options: Options,
  work: (session: Session) => Promise<Report>,
): Promise<void> {
  const print = (text: string): unknown => surroundings.stdout.write(`${printable(text)}\n`)
  try {
    const { lines, json, failed } = await work(new Session(surroundings.env, options))
    print(options.json ? JSON.stringify(json, null, 2) : lines.join('\n'))
    if (failed) surroundings.exitCode = 1
  } catch (error) {
    const isFileError = error instanceof Error && 'syscall' in error
    if (!(error instanceof Refusal || error instanceof StartupError || isFileError)) throw error
    const problems = error instanceof FailedChecks ? error.problems : []
    if (options.json) print(JSON.stringify({ error: error.message, problems }, null, 2))
    throw new Refusal(printable(error.message), { cause: error })
  }
}
