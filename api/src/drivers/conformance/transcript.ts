import { stripVTControlCharacters } from 'node:util'
import type { OpenConsole } from '../consoles.ts'
import { lookFor } from './waiting.ts'

/** An open console, whose output is collected a byte to a character. */
export class Transcript {
  readonly console: OpenConsole
  readonly #signal: AbortSignal
  #unread = ''
  #isClosed = false

  constructor(console: OpenConsole, signal: AbortSignal) {
    this.console = console
    this.#signal = signal
    console.output
      .on('data', (bytes: Buffer) => (this.#unread += bytes.toString('latin1')))
      .on('error', () => {})
      .on('close', () => (this.#isClosed = true))
      .resume()
  }

  get isClosed(): boolean {
    return this.#isClosed
  }

  /** What came before no longer counts. */
  type(text: string): Promise<void> {
    this.#unread = ''
    return this.console.write(Buffer.from(text))
  }

  /** Searches all output since the last `type`. Null if time runs out first. */
  match(pattern: RegExp, patienceMs: number): Promise<RegExpExecArray | null> {
    const look = (): Promise<RegExpExecArray | null> => {
      const found = pattern.exec(this.#unread)
      if (!found && this.#isClosed) throw new Error('The console closed by itself.')
      return Promise.resolve(found)
    }
    return lookFor(look, patienceMs, this.#signal)
  }

  /** For saying where a guest got stuck. */
  get lastLine(): string {
    return stripVTControlCharacters(this.#unread).trim().split('\n').at(-1) ?? ''
  }
}
