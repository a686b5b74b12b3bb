/** `npm run lab` itself, worked with nothing but what it prints. */

import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs'
import { networkInterfaces, tmpdir } from 'node:os'
import { join } from 'node:path'
import { run } from '../../api/src/lab/run.ts'
import { CHECKOUT } from './panel.ts'

export class LabCommand {
  log = ''
  #output = ''
  readonly #temporary = mkdtempSync(join(tmpdir(), 'berth-test-'))
  readonly #process = spawn(process.execPath, ['--liftoff-only', 'scripts/bootstrap.js', 'lab'], {
    cwd: CHECKOUT,
    env: { ...process.env, BERTH_PORT: '0', TMPDIR: this.#temporary },
  })
  readonly #exit = once(this.#process, 'close')

  ready(): Promise<void> {
    this.#process.stderr.on('data', (chunk) => (this.log += String(chunk)))
    return new Promise((resolve, reject) => {
      this.#process.stdout.on('data', (chunk) => {
        this.#output += String(chunk)
        if (this.#output.includes('Ctrl+C')) resolve()
      })
      void this.#exit.then(() => reject(new Error(`The lab has ended:\n${this.log}`)))
    })
  }

  get url(): string {
    return this.#printed('ready at')
  }

  get admin() {
    return { email: this.#printed('E-mail:'), password: this.#printed('Password:') }
  }

  async on(place: 'node-1' | 'node-2' | 'visitor', script: string): Promise<string> {
    const [program = '', ...args] = this.#printed(`${place}:`).split(' ')
    return (await run([program, ...args, '-ec', script])).trim()
  }

  /** What this machine has of the lab, whose nodes have this address among theirs. */
  traces(nodeAddress: string) {
    const ownAddress = nodeAddress.replace(/\d+$/, '1')
    return {
      namespaces: this.#output.match(/\/proc\/\S+/g)?.filter((path) => existsSync(path)).length,
      link: JSON.stringify(networkInterfaces()).includes(`"${ownAddress}"`),
      data: readdirSync(this.#temporary).some((name) => name.startsWith('berth-')),
    }
  }

  /** As Ctrl+C does. Gives the exit code. */
  async interrupt(): Promise<number | null> {
    this.#process.kill('SIGINT')
    await this.#exit
    return this.#process.exitCode
  }

  async dispose(): Promise<void> {
    this.#process.kill('SIGKILL')
    await this.#exit
    rmSync(this.#temporary, { recursive: true, force: true })
  }

  #printed(label: string): string {
    const value = new RegExp(`${label} +(.+)`).exec(this.#output)?.[1]
    if (!value) throw new Error(`The lab did not print "${label}":\n${this.#output}`)
    return value
  }
}
