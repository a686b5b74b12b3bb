/** Runs scripts on the node. Every other part of the driver goes through here. */

import { PassThrough, type Readable } from 'node:stream'
import pLimit from 'p-limit'
import { DriverError } from '../driver.ts'
import { Fence } from '../fence.ts'
import type { LibvirtConnection } from './connection.ts'
import { quoted, refusalIn } from './refusals.ts'
import { lines, print, type Script, sh } from './sh.ts'
import { localShell } from './shell/local.ts'
import type { Session, Shell } from './shell/shell.ts'
import { sshShell } from './shell/ssh.ts'

/** OpenSSH allows ten to a connection. */
const SESSIONS_AT_ONCE = 6
const MOST_OUTPUT = 32 * 2 ** 20

/** Whatever comes before it was printed by the account's login scripts. */
const BEGINNING = '\x01berth\x01'
export const READY = print(BEGINNING)

const SURROUNDINGS = sh`
  export LC_ALL=C LIBVIRT_DEFAULT_URI=qemu:///system PATH="$PATH:/usr/sbin:/sbin"
  umask 077
  set -eu`

/** A program on the node that is talked to for as long as it runs. */
export interface Conversation {
  readonly output: Readable
  write(bytes: Buffer): Promise<void>
  close(): void
}

/** Scripts run as root, and stop at the first command that fails. Failures are `DriverError`s. */
export class Host {
  readonly connection: LibvirtConnection
  readonly #shell: Shell
  readonly #inTurn = pLimit(SESSIONS_AT_ONCE)
  readonly #sessions = new Set<Session>()
  readonly #aborts = new Set<() => void>()
  #isClosed = false

  constructor(connection: LibvirtConnection) {
    const { access, deadlineMs } = connection
    this.connection = connection
    this.#shell = access.via === 'ssh' ? sshShell(access, deadlineMs) : localShell(access)
  }

  /** Gives what the script printed. */
  read(script: Script): Promise<string> {
    return this.#run(script, 'unreachable')
  }

  /** Several reads in one round trip. */
  async readAll<Name extends string>(scripts: Record<Name, Script>): Promise<Record<Name, string>> {
    const parts = Object.entries<Script>(scripts)
    const printed = await this.read(lines(parts.flatMap(([, part]) => [part, sh`printf '\0'`])))
    const outputs = printed.split('\0')
    const named = parts.map(([name], index) => [name, outputs[index] ?? ''])
    return Object.fromEntries(named) as Record<Name, string>
  }

  /** Like `read`, but without an answer its outcome is unknown. */
  write(script: Script): Promise<string> {
    return this.#run(script, 'outcome_unknown', Fence.here())
  }

  /** The script says `READY`, and from then on has the input and output to itself. */
  converse(script: Script): Promise<Conversation> {
    return this.#withDeadline(
      () => 'unreachable',
      async (signal) => {
        const session = await this.#open(true, signal)
        const errors = collect(session.errors, session)
        session.input.write(lines([sh`{`, SURROUNDINGS, script, sh`exit; }`, null]).source)
        const output = await afterBeginning(session)
        if (!output) throw refusalIn(errors())
        output.once('close', () => session.close())
        return {
          output,
          write: (bytes) =>
            new Promise((resolve) => {
              if (output.destroyed) return resolve()
              output.once('close', resolve)
              session.input.write(bytes, () => {
                output.off('close', resolve)
                resolve()
              })
            }),
          close: () => output.destroy(),
        }
      },
    )
  }

  close(): void {
    this.#isClosed = true
    for (const abort of this.#aborts) abort()
    for (const session of this.#sessions) session.close()
    this.#shell.close()
  }

  #run(
    script: Script,
    faultOnceSent: 'unreachable' | 'outcome_unknown',
    fence?: Fence,
  ): Promise<string> {
    let isSent = false
    // A daemon that hangs must not gather a waiting virsh from every survey.
    const seconds = Math.ceil(this.connection.deadlineMs / 500)
    // The shell runs nothing before it has read the closing brace, so never half of a script.
    const whole = sh`{ ${SURROUNDINGS}
      ${READY}
      virsh() { timeout ${seconds} virsh "$@"; }
      ${script}
    } </dev/null`

    const exchange = async (signal: AbortSignal): Promise<string> => {
      const session = await this.#open(false, signal)
      const [output, errors] = [collect(session.output, session), collect(session.errors, session)]
      const refusal = fence?.refusal()
      if (refusal) {
        session.close()
        throw refusal
      }
      isSent = true
      session.input.end(whole.source)
      const code = await Promise.race([session.exitCode, aborted(signal)])
      if (code === null)
        throw new DriverError(faultOnceSent, 'The connection to the node was lost.')
      const start = output().indexOf(BEGINNING)
      if (start === -1) throw noShell(errors())
      if (code !== 0) throw refusalIn(errors())
      return output().slice(start + BEGINNING.length)
    }
    return this.#withDeadline(
      () => (isSent ? faultOnceSent : 'unreachable'),
      (signal) => this.#inTurn(exchange, signal),
    )
  }

  async #open(lasting: boolean, signal: AbortSignal): Promise<Session> {
    signal.throwIfAborted()
    const session = await this.#shell.open({ lasting })
    // A shell that has ended takes no more input, and its exit code says so.
    session.input.on('error', () => undefined)
    this.#sessions.add(session)
    void session.exitCode.then(() => this.#sessions.delete(session))
    if (signal.aborted) session.close()
    signal.throwIfAborted()
    signal.addEventListener('abort', () => session.close())
    return session
  }

  /** Waiting for a turn counts, so that no caller waits longer than the deadline. */
  async #withDeadline<T>(
    fault: () => 'unreachable' | 'outcome_unknown',
    work: (signal: AbortSignal) => Promise<T>,
  ): Promise<T> {
    const closed = (): DriverError => new DriverError(fault(), 'The connection has been closed.')
    if (this.#isClosed) throw closed()
    const seconds = this.connection.deadlineMs / 1000
    const controller = new AbortController()
    const abort = (): void => controller.abort(closed())
    const timer = setTimeout(() => {
      controller.abort(new DriverError(fault(), `The node did not answer within ${seconds} s.`))
    }, this.connection.deadlineMs)
    this.#aborts.add(abort)
    try {
      return await Promise.race([aborted(controller.signal), work(controller.signal)])
    } finally {
      clearTimeout(timer)
      this.#aborts.delete(abort)
    }
  }
}

function aborted(signal: AbortSignal): Promise<never> {
  return new Promise((_, reject) => signal.addEventListener('abort', () => reject(signal.reason)))
}

function noShell(printed: string): DriverError {
  return new DriverError('denied', `The node gave Berth no root shell: ${quoted(printed)}`)
}

/** Gives a function for all that has come so far. */
function collect(stream: Readable, session: Session): () => string {
  let text = ''
  stream.setEncoding('utf8').on('data', (chunk: string) => {
    if (text.length > MOST_OUTPUT) session.close()
    else text += chunk
  })
  return () => text
}

/** Null if the shell ends without having begun. */
function afterBeginning({ output, exitCode }: Session): Promise<Readable | null> {
  return new Promise((resolve) => {
    let seen = Buffer.alloc(0)
    const look = (chunk: Buffer): void => {
      seen = Buffer.concat([seen.subarray(-BEGINNING.length), chunk])
      const start = seen.indexOf(BEGINNING)
      if (start === -1) return
      const rest = new PassThrough()
      rest.write(seen.subarray(start + BEGINNING.length))
      output.off('data', look).pipe(rest)
      output.once('close', () => rest.end())
      resolve(rest)
    }
    output.on('data', look)
    void exitCode.then(() => resolve(null))
  })
}
