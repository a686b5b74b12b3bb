import { vi } from 'vitest'
import type { OpenConsole } from '../../consoles.ts'
import type { Driver, MachineRef } from '../../driver.ts'

const PROMPT = 'guest-is-ready> '
/** The shell asks this after each prompt, and does without an answer. */
const WHERE_IS_THE_CURSOR = '\x1b[6n'
const PATIENCE = { interval: 20, timeout: 120_000 }

export interface Login {
  user?: string
  password: string
}

export interface GuestShell {
  /** Runs one line, and gives its trimmed output. Fails if the line does. */
  run(command: string): Promise<string>
  /** Leaves the guest signed in: the next `signIn` signs out first. */
  close(): void
}

export class LoginRefused extends Error {}

/** Waits for the small guest to boot, and signs in on its serial console. Only one can be open. */
export async function signIn(driver: Pick<Driver, 'consoles'>, machine: MachineRef, login: Login) {
  return signInOn(await driver.consoles.open(machine, 'serial'), login)
}

/** For one look at a guest: `await inGuest(driver, machine, login, 'cat /disk/note')`. */
export async function inGuest(
  driver: Pick<Driver, 'consoles'>,
  machine: MachineRef,
  login: Login,
  command: string,
) {
  const shell = await signIn(driver, machine, login)
  return shell.run(command).finally(shell.close)
}

export async function signInOn(
  console: Pick<OpenConsole, 'output' | 'write' | 'close'>,
  { user = 'root', password }: Login,
): Promise<GuestShell> {
  let output = ''
  console.output
    .on('data', (bytes) => (output = (output + bytes).replace(WHERE_IS_THE_CURSOR, '')))
    .resume()

  async function answerTo(keys: string, ending: RegExp) {
    output = ''
    await console.write(Buffer.from(keys))
    try {
      return await vi.waitUntil(() => ending.exec(output) ?? assertOpen(), PATIENCE)
    } catch (cause) {
      throw new Error(`The guest did not show ${ending}, but: ${JSON.stringify(output)}`, { cause })
    }
  }
  function assertOpen() {
    if (console.output.destroyed) throw new Error('The console has closed.')
  }

  /** Answers whatever is asked, since the guest may be booting, or be as someone left it. */
  async function answerPrompts() {
    let keys = '\r'
    let namesTyped = 0
    for (;;) {
      const [, prompt] = await answerTo(keys, new RegExp(`(login: |Password: |# |${PROMPT})$`))
      if (prompt === 'login: ') {
        // A name that crossed a prompt on its way may have been taken for the password.
        if (output.includes('Login incorrect') && namesTyped === 1) {
          throw new LoginRefused(`The guest refused the password of ${user}.`)
        }
        namesTyped = output.includes('Login incorrect') ? 1 : namesTyped + 1
        keys = `${user}\r`
      } else if (prompt === 'Password: ') keys = `${password}\r`
      else if (namesTyped === 0) keys = 'exit\r'
      else return
    }
  }

  try {
    await answerPrompts()
    await answerTo(`PS1='${PROMPT}'\r`, new RegExp(`\n${PROMPT}`))
  } catch (error) {
    console.close()
    throw error
  }

  return {
    async run(command) {
      // The quotes keep the line's echo from looking like its output.
      const line = `echo '<'output; eval '${command.replaceAll("'", `'\\''`)}'; echo "output>"$?\r`
      const ending = new RegExp(`<output\r\n(.*)output>(\\d+)\r\n${PROMPT}`, 's')
      const [, printed, status] = await answerTo(line, ending)
      const text = printed.replaceAll('\r\n', '\n').trim()
      if (status !== '0') throw new Error(`${command} ended with status ${status}: ${text}`)
      return text
    },
    close: () => console.close(),
  }
}
