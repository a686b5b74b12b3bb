import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { Readable } from 'node:stream'
import { type BuildOptions, temporaryFolder, writeRemote } from '@berth/deploy/testing'
import { Command } from 'commander'
import { writeHost } from '../../../web/testing/site.ts'
import { addRemotesCommands } from '../index.ts'

const CHECK_NOTHING = ['publish', 'versions', 'prune']

/** A small Berth that bundles `admin` and `ipam`, an empty store, and the real commands. */
export function openWorkshop(variables: NodeJS.ProcessEnv = {}) {
  const [berth, store, team] = [temporaryFolder(), temporaryFolder(), temporaryFolder()]
  writeHost(berth)
  const bundled = { admin: writeRemote(berth, 'admin'), ipam: writeRemote(berth, 'ipam') }

  /** Words are split at spaces; further arguments are passed as they are. */
  async function run(words: string, ...more: string[]) {
    const args = [...words.split(' '), ...more]
    if (!CHECK_NOTHING.includes(args[0]) && !args.includes('--berth')) args.push('--berth', berth)
    let stdout = ''
    const surroundings = {
      env: { BERTH_STORE: store, GITHUB_ACTOR: 'release-bot', ...variables },
      stdin: Readable.from([]),
      stdout: { write: (text: string) => (stdout += text) },
      exitCode: 0,
    }
    const program = new Command('berth').exitOverride().configureOutput({ writeErr: () => {} })
    addRemotesCommands(program, surroundings)
    const error = await program.parseAsync(['remotes', ...args], { from: 'user' }).then(
      () => null,
      (refusal: Error) => refusal,
    )
    return { stdout, error, failed: error !== null || surroundings.exitCode !== 0 }
  }

  async function ok(words: string, ...more: string[]) {
    const { stdout, error, failed } = await run(words, ...more)
    if (failed) throw error ?? new Error(stdout)
    return stdout
  }

  async function refused(words: string, ...more: string[]) {
    const { stdout, error } = await run(words, ...more)
    if (!error) throw new Error(`Not refused: ${stdout}`)
    if (!['Refusal', 'CommanderError', 'StartupError'].includes(error.name)) throw error
    return error.message
  }

  const json = async (words: string, ...more: string[]) =>
    JSON.parse(await ok(words, ...more, '--json'))
  const build = (name: string, options: BuildOptions) => writeRemote(team, name, options).folder
  const publish = (name: string, version: string, options: BuildOptions = {}) =>
    json('publish', build(name, { text: version, ...options }), '--as', version)
  const fileOf = (environment: string) => join(store, 'environments', `${environment}.json`)

  /** The pinned versions, as the file has them. */
  function pins(environment: string) {
    const { remotes } = JSON.parse(readFileSync(fileOf(environment), 'utf8'))
    return Object.fromEntries(Object.keys(remotes).map((name) => [name, remotes[name].version]))
  }

  return { berth, bundled, store, team, run, ok, refused, json, build, publish, fileOf, pins }
}
